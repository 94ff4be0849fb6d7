//! Random values, keys and certificates, all drawn from the seed.
//!
//! Keys, certificates and bcrypt hashes have the real ones' form and are of no use as such. They move no pod.

use aes::cipher::{BlockDecryptMut, BlockEncryptMut, KeyIvInit, block_padding::Pkcs7};
use data_encoding::{BASE64, HEXLOWER};
use hmac::{Hmac, Mac};

use super::Flow::{Derives, Own};
use super::Parameter::{Any, Int, Str};
use super::{Arguments, Function, error, function, int};
use crate::template::bytes::to_bytes;
use crate::template::{Failure, Machine, Outcome, Value, from_bytes};

pub(super) const FUNCTIONS: &[Function] = &[
    function("randAlphaNum", &[Int], Own, |m, a| characters(m, a.size(0), u8::is_ascii_alphanumeric).map(Value::from)),
    function("randAlpha", &[Int], Own, |m, a| characters(m, a.size(0), u8::is_ascii_alphabetic).map(Value::from)),
    function("randNumeric", &[Int], Own, |m, a| characters(m, a.size(0), u8::is_ascii_digit).map(Value::from)),
    function("randAscii", &[Int], Own, |m, a| characters(m, a.size(0), |_| true).map(Value::from)),
    function("randBytes", &[Int], Own, |m, a| Ok(BASE64.encode(&m.draw(a.size(0))?).into())),
    function("randInt", &[Int, Int], Own, |m, a| {
        if a.int(1) <= a.int(0) {
            return error("invalid argument to Intn");
        }
        Ok(int(a.int(0).wrapping_add_unsigned(below(m, a.int(1).abs_diff(a.int(0)))?)))
    }),
    function("shuffle", &[Str], Derives, |m, a| {
        let mut letters = Vec::from_iter(a.str(0).chars());
        for at in 1..letters.len() {
            letters.swap(at, below(m, at as u64 + 1)? as usize);
        }
        Ok(String::from_iter(letters).into())
    }),
    function("uuidv4", &[], Own, |m, _| {
        let mut bytes = m.draw(16)?;
        (bytes[6], bytes[8]) = (bytes[6] & 0x0f | 0x40, bytes[8] & 0x3f | 0x80);
        Ok([0..4, 4..6, 6..8, 8..10, 10..16].map(|part| HEXLOWER.encode(&bytes[part])).join("-").into())
    }),
    function("bcrypt", &[Str], Own, |m, _| bcrypt(m).map(Value::from)),
    function("htpasswd", &[Str, Str], Derives, |m, a| match a.str(0) {
        name if name.contains(':') => Ok(format!("invalid username: {name}").into()),
        name => Ok(format!("{name}:{}", bcrypt(m)?).into()),
    }),
    function("genPrivateKey", &[Str], Own, |m, a| match a.str(0) {
        "" | "rsa" => pem(m, "RSA PRIVATE KEY", 2349),
        "dsa" => pem(m, "DSA PRIVATE KEY", 858),
        "ecdsa" => pem(m, "EC PRIVATE KEY", 121),
        "ed25519" => pem(m, "PRIVATE KEY", 48),
        other => Ok(format!("Unknown type {other}").into()),
    }),
    function("genCA", &[Str, Int], Own, |m, _| certificate(m, None)),
    function("genCAWithKey", &[Str, Int, Str], Own, |m, a| certificate(m, a.last())),
    function("genSelfSignedCert", &[Str, Any, Any, Int], Own, |m, _| certificate(m, None)),
    function("genSelfSignedCertWithKey", &[Str, Any, Any, Int, Str], Own, |m, a| certificate(m, a.last())),
    function("genSignedCert", &[Str, Any, Any, Int, Any], Own, |m, _| certificate(m, None)),
    function("genSignedCertWithKey", &[Str, Any, Any, Int, Any, Str], Own, |m, a| certificate(m, a.last())),
    function("buildCustomCert", &[Str, Str], Derives, |_, a| {
        Ok(pair(decoded_pem(a.str(0), "certificate")?, decoded_pem(a.str(1), "private key")?))
    }),
    function("encryptAES", &[Str, Str], Derives, encrypt),
    function("decryptAES", &[Str, Str], Derives, decrypt),
    function("derivePassword", &[Int, Str, Str, Str, Str], Derives, derive_password),
];

fn below(machine: &mut Machine, bound: u64) -> Outcome<u64> {
    Ok(machine.draw(8)?.into_iter().fold(0, |number, byte| number << 8 | u64::from(byte)) % bound)
}

fn characters(machine: &mut Machine, count: usize, is_wanted: fn(&u8) -> bool) -> Outcome<String> {
    let alphabet = Vec::from_iter((b' '..=b'~').filter(is_wanted));
    Ok(machine.draw(count)?.into_iter().map(|byte| char::from(alphabet[usize::from(byte) % alphabet.len()])).collect())
}

fn bcrypt(machine: &mut Machine) -> Outcome<String> {
    Ok(format!("$2a$10${}", characters(machine, 53, u8::is_ascii_alphanumeric)?))
}

fn pem(machine: &mut Machine, label: &str, length: usize) -> Outcome<Value> {
    let lines = Vec::from_iter(machine.draw(length)?.chunks(48).map(|line| BASE64.encode(line)));
    Ok(format!("-----BEGIN {label}-----\n{}\n-----END {label}-----\n", lines.join("\n")).into())
}

fn pair(certificate: Value, key: Value) -> Value {
    Value::structure("sprig.certificate", vec![("Cert", certificate), ("Key", key)])
}

fn certificate(machine: &mut Machine, key: Option<&Value>) -> Outcome<Value> {
    let key = key.cloned().map_or_else(|| pem(machine, "RSA PRIVATE KEY", 1191), Ok)?;
    Ok(pair(pem(machine, "CERTIFICATE", 800)?, key))
}

fn decoded_pem(encoded: &str, what: &str) -> Outcome<Value> {
    match BASE64.decode(encoded.replace(['\r', '\n'], "").as_bytes()).map(|bytes| from_bytes(&bytes).into_owned()) {
        Ok(text) if text.contains("-----BEGIN ") => Ok(text.into()),
        Ok(_) => error(format!("unable to decode {what}")),
        Err(_) => error(format!("unable to decode base64 {what}")),
    }
}

/// The password, cut or filled with zeros.
fn aes_key(password: &str) -> [u8; 32] {
    let password = to_bytes(password);
    std::array::from_fn(|at| password.get(at).copied().unwrap_or(0))
}

fn encrypt(machine: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    if arguments.str(1).is_empty() {
        return Ok("".into());
    }
    let vector = machine.draw(16)?;
    let cipher = cbc::Encryptor::<aes::Aes256>::new(&aes_key(arguments.str(0)).into(), vector[..].into());
    Ok(BASE64.encode(&[vector, cipher.encrypt_padded_vec_mut::<Pkcs7>(&to_bytes(arguments.str(1)))].concat()).into())
}

fn decrypt(_: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    if arguments.str(1).is_empty() {
        return Ok("".into());
    }
    let bytes = BASE64.decode(arguments.str(1).as_bytes()).unwrap_or_default();
    let plain = bytes.split_at_checked(16).and_then(|(vector, secret)| {
        let cipher = cbc::Decryptor::<aes::Aes256>::new(&aes_key(arguments.str(0)).into(), vector.into());
        cipher.decrypt_padded_vec_mut::<Pkcs7>(secret).ok()
    });
    plain
        .map(|plain| (*from_bytes(&plain)).into())
        .ok_or_else(|| Failure::new("the password does not decrypt the text"))
}

/// The Master Password algorithm.
fn derive_password(machine: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    let patterns = match arguments.str(1) {
        "maximum" => "anoxxxxxxxxxxxxxxxxx axxxxxxxxxxxxxxxxxno",
        "long" => {
            "CvcvnoCvcvCvcv CvcvCvcvnoCvcv CvcvCvcvCvcvno CvccnoCvcvCvcv CvccCvcvnoCvcv CvccCvcvCvcvno CvcvnoCvccCvcv \
             CvcvCvccnoCvcv CvcvCvccCvcvno CvcvnoCvcvCvcc CvcvCvcvnoCvcc CvcvCvcvCvccno CvccnoCvccCvcv CvccCvccnoCvcv \
             CvccCvccCvcvno CvcvnoCvccCvcc CvcvCvccnoCvcc CvcvCvccCvccno CvccnoCvcvCvcc CvccCvcvnoCvcc CvccCvcvCvccno"
        }
        "medium" => "CvcnoCvc CvcCvcno",
        "short" => "Cvcn",
        "basic" => "aaanaaan aannaaan aaannaaa",
        "pin" => "nnnn",
        other => return Ok(format!("cannot find password template {other}").into()),
    };
    // It is slow by design.
    machine.meter.spend(200_000)?;
    let scoped =
        |text: &str| [b"com.lyndir.masterpassword", &(text.len() as u32).to_be_bytes()[..], text.as_bytes()].concat();
    let (mut key, cost) = ([0; 64], scrypt::Params::new(15, 8, 2, 64).expect("the costs are valid"));
    scrypt::scrypt(arguments.str(2).as_bytes(), &scoped(arguments.str(3)), &cost, &mut key)
        .expect("the length is valid");
    let mac = <Hmac<sha2::Sha256> as Mac>::new_from_slice(&key).expect("any length is valid");
    let seed = mac.chain_update(scoped(arguments.str(4))).chain_update((arguments.int(0) as u32).to_be_bytes());
    let (seed, patterns) = (seed.finalize().into_bytes(), Vec::from_iter(patterns.split(' ')));
    let letter = |(class, byte): (char, &u8)| {
        let letters: &[u8] = match class {
            'C' => b"BCDFGHJKLMNPQRSTVWXYZ",
            'v' => b"aeiou",
            'c' => b"bcdfghjklmnpqrstvwxyz",
            'a' => b"AEIOUaeiouBCDFGHJKLMNPQRSTVWXYZbcdfghjklmnpqrstvwxyz",
            'n' => b"0123456789",
            'o' => b"@&%?,=[]_:-+*$#!'^~;()/.",
            _ => b"AEIOUaeiouBCDFGHJKLMNPQRSTVWXYZbcdfghjklmnpqrstvwxyz0123456789!@#$%^&*()",
        };
        char::from(letters[usize::from(*byte) % letters.len()])
    };
    Ok(String::from_iter(patterns[usize::from(seed[0]) % patterns.len()].chars().zip(&seed[1..]).map(letter)).into())
}

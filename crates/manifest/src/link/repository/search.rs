//! Finds out, by rendering without them, which pieces of a repository's files the objects need.

use std::collections::BTreeSet;

use skewlab_api::sorting::Sort;

use super::pieces::{Cut, Piece, Use, cut, cut_settings};
use super::public::{Public, Verdict};
use crate::folder::Files;
use crate::link::PLACEHOLDER;
use crate::link::redactor::Redactor;
use crate::rendering::Build;
use crate::text;

/// A search renders no more than about this many bytes of files, and within these many times.
const MOST_BYTES: usize = 60 << 20;
const RENDERINGS: (usize, usize) = (30, 600);

enum Home<'t> {
    File(&'t str),
    /// An argument of `--set`.
    Setting,
}

struct Text<'t> {
    home: Home<'t>,
    text: &'t str,
    pieces: Vec<(Piece, Verdict)>,
}

/// The files, and the arguments of `--set` and its kin.
pub(super) type Inputs = (Files, Vec<String>);

/// A text and a piece of it, by their positions.
type Id = (usize, usize);

pub(super) struct Search<'t> {
    texts: Vec<Text<'t>>,
    public: Public<'t>,
    original: &'t Build,
    render: &'t dyn Fn(&Inputs) -> Build,
    /// Of the pieces that stay only if they are needed, those that are not.
    needless: BTreeSet<Id>,
    renderings_left: usize,
}

/// What stands for a piece while it is being tried, so that it can be told where it turns up.
fn tag((text, piece): Id) -> String {
    format!("{PLACEHOLDER}{text}x{piece}x")
}

impl<'t> Search<'t> {
    pub fn new((files, settings): &'t Inputs, original: &'t Build, render: &'t dyn Fn(&Inputs) -> Build) -> Self {
        let mut public = Public::of(original.objects.iter().map(|object| &object.value));
        let has_variables = files.values().any(|text| text.contains("postBuild"));
        let in_files =
            files.iter().map(|(path, text)| (Home::File(path), text.as_str(), cut_file(path, text, has_variables)));
        let settings = settings.iter().map(|text| (Home::Setting, text.as_str(), cut_settings(text)));
        let cuts = Vec::from_iter(in_files.chain(settings));
        public.keys.extend(cuts.iter().flat_map(|(.., cut)| cut.names.iter().cloned()));
        let mut texts = Vec::new();
        for (home, text, cut) in cuts {
            let path = if let Home::File(path) = home { path } else { "" };
            let mut pieces = Vec::from_iter(cut.pieces.into_iter().flat_map(|piece| without_key(piece, text, &public)));
            pieces.order_by_key(|piece| piece.range.start);
            let judged = |piece: Piece| {
                let verdict = public.verdict(&text[piece.range.clone()], &piece.used_as, path, files);
                (piece, verdict)
            };
            texts.push(Text { home, text, pieces: pieces.into_iter().map(judged).collect() });
        }
        let size: usize = files.values().map(String::len).sum();
        let renderings_left = (MOST_BYTES / size.max(1)).clamp(RENDERINGS.0, RENDERINGS.1);
        Self { texts, public, original, render, needless: BTreeSet::new(), renderings_left }
    }

    /// The files and the settings, with a placeholder for each piece that is not needed. `None` if the objects cannot be
    /// had without something private, or if it takes too long to tell.
    pub fn finish(mut self, redactor: &mut Redactor) -> Option<Inputs> {
        let doubtful = self.texts.iter().enumerate().flat_map(|(at, text)| {
            let pieces = text.pieces.iter().enumerate();
            pieces.filter(|(_, (_, verdict))| *verdict == Verdict::IfNeeded).map(move |(piece, _)| (at, piece))
        });
        let doubtful = Vec::from_iter(doubtful);
        // What does not render needs nothing.
        if self.original.fault.is_some() {
            self.needless.extend(doubtful);
            return Some(self.written(redactor, None));
        }
        self.try_without(&[])?.is_empty().then_some(())?;
        self.remove(doubtful)?;
        let inputs = self.written(redactor, None);
        self.differences(&inputs).is_empty().then_some(inputs)
    }

    /// Removes as many of them as can go.
    fn remove(&mut self, mut pieces: Vec<Id>) -> Option<()> {
        while !pieces.is_empty() {
            let differences = self.try_without(&pieces)?;
            if differences.is_empty() {
                self.needless.extend(pieces);
                break;
            }
            let (shown, count) = (differences.join("\n"), pieces.len());
            pieces.retain(|id| count > 1 && !shown.contains(&tag(*id)));
            if pieces.len() == count {
                let later = pieces.split_off(count / 2);
                self.remove(std::mem::replace(&mut pieces, later))?;
            }
        }
        Some(())
    }

    fn try_without(&mut self, pieces: &[Id]) -> Option<Vec<String>> {
        self.renderings_left = self.renderings_left.checked_sub(1)?;
        let inputs = self.written(&mut Redactor::default(), Some(&pieces.iter().copied().collect()));
        Some(self.differences(&inputs))
    }

    fn differences(&self, inputs: &Inputs) -> Vec<String> {
        let build = (self.render)(inputs);
        if build.fault.is_some() || build.unrendered.len() != self.original.unrendered.len() {
            return vec![String::new()];
        }
        self.public.differences(&Vec::from_iter(build.objects.iter().map(|object| &object.value)))
    }

    fn written(&self, redactor: &mut Redactor, tried: Option<&BTreeSet<Id>>) -> Inputs {
        let (mut files, mut settings) = Inputs::default();
        for (at, Text { home, text, pieces }) in self.texts.iter().enumerate() {
            let mut replacements = Vec::new();
            for (index, (Piece { range, used_as }, verdict)) in pieces.iter().enumerate() {
                let (id, range) = ((at, index), range.clone());
                let is_tried = tried.is_some_and(|tried| tried.contains(&id));
                let goes = is_tried || *verdict == Verdict::Goes || self.needless.contains(&id);
                replacements.push(match used_as {
                    Use::Comment | Use::Remark if redactor.keeps_comment(&text[range.clone()]) => continue,
                    Use::Comment => (text::with_its_space(text, range, &(0..text.len())), String::new()),
                    Use::Remark => (range, String::new()),
                    _ if !goes => continue,
                    Use::Number => (range, "1".into()),
                    _ if is_tried => (range, tag(id)),
                    _ => (range.clone(), redactor.placeholders.of(&text[range])),
                });
            }
            match (home, text::splice(text, replacements)) {
                (Home::File(path), written) => _ = files.insert((*path).into(), written),
                (Home::Setting, written) => settings.push(written),
            }
        }
        (files, settings)
    }
}

/// A file that is neither YAML nor a template is one piece.
fn cut_file(path: &str, text: &str, has_variables: bool) -> Cut {
    let is_template = format!("/{path}").contains("/templates/") || path.ends_with(".tpl");
    if is_template || [".yaml", ".yml", ".json", "Kustomization"].iter().any(|ending| path.ends_with(ending)) {
        return cut(text, is_template, has_variables);
    }
    let whole = Piece { range: 0..text.len(), used_as: Use::Value(String::new()) };
    Cut { pieces: vec![whole], names: Vec::new() }
}

/// Of a generator's `KEY=VALUE`, the key is that of a ConfigMap or a Secret, and stays.
fn without_key(piece: Piece, text: &str, public: &Public) -> Option<Piece> {
    let setting = text[piece.range.clone()].split_once('=').filter(|_| piece.used_as == Use::Value("literals".into()));
    match setting.filter(|(key, _)| public.keys.contains(*key)) {
        Some((_, "")) => None,
        Some((key, value)) => {
            Some(Piece { range: piece.range.end - value.len()..piece.range.end, used_as: Use::Value(key.into()) })
        }
        None => Some(piece),
    }
}

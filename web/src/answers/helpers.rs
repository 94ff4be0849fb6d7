//! Further workers for a long job. Each plays the text for itself, and then does parts from the job's far end.

use js_sys::{Date, Reflect, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use skewlab_view::{Question, Request, decode, encode};
use wasm_bindgen::JsCast;

use crate::app::App;
use crate::host::Engine;

/// In milliseconds: what it takes to start a worker, before it plays the text.
const START: f64 = 150.0;
/// A worker's share of the job takes at least this many times as long as it does to get ready.
const LEAST_GAIN: f64 = 3.0;
/// In milliseconds. A helper that is back sooner than this gets twice as many parts.
const ERRAND: f64 = 250.0;
/// In GiB, for a browser that does not say.
const USUAL_MEMORY: f64 = 4.0;
/// Of the device's memory, for all the helpers.
const MEMORY_SHARE: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Helpers {
    app: App,
    shift: StoredValue<Shift, LocalStorage>,
}

/// The work on one question about one text.
#[derive(Default)]
struct Shift {
    number: u32,
    /// When its first slice came, and how many parts were done then.
    first: Option<(f64, usize)>,
    is_staffed: bool,
    engines: Vec<Engine>,
    /// The first of the parts that helpers have been given.
    lent_from: Option<usize>,
}

/// Its worker ends with it.
struct Helper {
    engine: Engine,
    shift: u32,
    question: Question,
    /// How many parts it gets at a time.
    stride: usize,
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.engine.stop();
    }
}

impl Helper {
    /// `None` if its worker was stopped or died. The first worker then does those parts itself.
    async fn call(&self, request: &Request) -> Option<Uint8Array> {
        self.engine.call(encode(request)).await.ok()?.dyn_into().ok()
    }
}

fn of_the_device(property: &str) -> Option<f64> {
    Reflect::get(&Reflect::get(&window(), &"navigator".into()).ok()?, &property.into()).ok()?.as_f64()
}

impl Helpers {
    pub fn new(app: App) -> Self {
        Self { app, shift: StoredValue::new_local(Shift::default()) }
    }

    /// Ends their workers, whatever those are doing.
    pub fn dismiss(self) {
        self.shift.update_value(|shift| {
            shift.engines.iter().for_each(Engine::stop);
            *shift = Shift { number: shift.number.wrapping_add(1), ..Shift::default() };
        });
    }

    /// Starts some if that pays, by how many parts are done and how many there are. Like [`App::ask`], it is for a job in its turn.
    pub async fn consider(self, question: &Question, counts: (usize, usize)) {
        let wanted = self.wanted(counts);
        if wanted == 0 {
            return;
        }
        self.shift.write_value().is_staffed = true;
        let shift = self.shift.read_value().number;
        let memory = of_the_device("deviceMemory").unwrap_or(USUAL_MEMORY) * MEMORY_SHARE * f64::from(1 << 30);
        let request = Request::Helpers { question: question.clone(), memory: memory as u64 };
        let affordable = self.app.ask::<usize>(&request).await.filter(|_| self.is_current(shift));
        for _ in 0..wanted.min(affordable.unwrap_or(0)) {
            let helper = Helper { engine: Engine::new(), shift, question: question.clone(), stride: 1 };
            self.shift.write_value().engines.push(helper.engine.clone());
            let load = Request::Load(self.app.editor().text());
            spawn_local(async move {
                if self.is_current(shift) && helper.call(&load).await.is_some() {
                    self.hand_in(helper, Vec::new());
                }
            });
        }
    }

    fn wanted(self, (done, total): (usize, usize)) -> usize {
        let (now, setup) = (Date::now(), START + self.app.longest_load());
        let (began, done_then) = *self.shift.write_value().first.get_or_insert((now, done));
        if self.shift.read_value().is_staffed || done <= done_then || now - began < setup {
            return 0;
        }
        let left = (now - began) * (total - done) as f64 / (done - done_then) as f64;
        let workers = (left / (LEAST_GAIN * setup)).min(of_the_device("hardwareConcurrency").unwrap_or(1.0));
        (workers as usize).min(total - done).saturating_sub(1)
    }

    fn is_current(self, shift: u32) -> bool {
        self.shift.read_value().number == shift
    }

    /// Gives the first worker what the helper has done, and the helper its next parts, if any are left.
    fn hand_in(self, helper: Helper, done: Vec<u8>) {
        self.app.when_idle(async move {
            let request = Request::HandIn { question: helper.question.clone(), done };
            if self.is_current(helper.shift)
                && let Some(open) = self.app.ask::<Vec<usize>>(&request).await
                && self.is_current(helper.shift)
                && let parts @ [first, ..] = self.to_lend(&open, helper.stride)
            {
                self.shift.write_value().lent_from = Some(*first);
                spawn_local(self.help(helper, parts.into()));
            }
        });
    }

    /// The last of the open parts that no helper has had, and never more than a worker's share of them.
    fn to_lend(self, open: &[usize], most: usize) -> &[usize] {
        let shift = self.shift.read_value();
        let free = open.partition_point(|part| shift.lent_from.is_none_or(|lent| *part < lent));
        let share = free.saturating_sub(1).div_ceil(shift.engines.len() + 1);
        &open[free - most.min(share)..free]
    }

    async fn help(self, mut helper: Helper, parts: Vec<usize>) {
        let (began, request) = (Date::now(), Request::Help { question: helper.question.clone(), parts });
        if self.is_current(helper.shift)
            && let Some(reply) = helper.call(&request).await
            && let Some(Some(done)) = decode(&reply.to_vec())
        {
            helper.stride = helper.stride.saturating_mul(if Date::now() - began < ERRAND { 2 } else { 1 });
            self.hand_in(helper, done);
        }
    }
}

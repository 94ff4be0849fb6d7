//! Where a value is written, in a form that costs little for each value of a file.

use std::rc::Rc;

use skewlab_api::{Segment, Str};
use skewlab_manifest::rendering::{Fault, Place};

#[derive(Clone, Debug)]
pub(crate) struct Origin(Rc<Link>);

#[derive(Debug)]
enum Link {
    At(Box<Place>),
    Inside(Origin, Step),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    Key(Str),
    Index(usize),
}

impl From<&Step> for Segment {
    fn from(step: &Step) -> Self {
        match step {
            Step::Key(key) => Self::Field(key.to_string()),
            Step::Index(index) => Self::Index(*index),
        }
    }
}

impl From<Place> for Origin {
    fn from(place: Place) -> Self {
        Self(Rc::new(Link::At(Box::new(place))))
    }
}

impl Origin {
    pub fn key(&self, key: impl Into<Str>) -> Self {
        Self(Rc::new(Link::Inside(self.clone(), Step::Key(key.into()))))
    }

    pub fn index(&self, index: usize) -> Self {
        Self(Rc::new(Link::Inside(self.clone(), Step::Index(index))))
    }

    pub fn place(&self) -> Place {
        let (mut origin, mut path) = (self, Vec::new());
        loop {
            match &*origin.0 {
                Link::At(place) => return Place::clone(place).inside(&path),
                Link::Inside(above, step) => {
                    path.insert(0, step.into());
                    origin = above;
                }
            }
        }
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(message).at(self.place())
    }

    /// Whether this is just where one would look for that part of `parent`.
    pub(super) fn follows_from(&self, parent: &Self, step: &Step) -> bool {
        matches!(&*self.0, Link::Inside(above, own) if Rc::ptr_eq(&above.0, &parent.0) && own == step)
    }
}

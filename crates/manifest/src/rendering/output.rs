//! Objects with the places that they come from, and what went wrong.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use skewlab_api::{FieldPath, Segment};

/// Where something is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// For a file in an archive, the archive's path, a slash, and the path inside.
    pub file: String,
    pub at: At,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum At {
    /// Both count from 1, and the column in characters.
    Line { line: usize, column: usize },
    /// A value in a YAML or JSON file, whose documents count as in [`parse_values`](crate::parse_values). The value
    /// may be missing, and then this is where it would go.
    Field { document: usize, path: FieldPath },
}

impl Place {
    pub fn line(file: impl Into<String>, line: usize, column: usize) -> Self {
        Self { file: file.into(), at: At::Line { line, column } }
    }

    pub fn field(file: impl Into<String>, document: usize, path: impl Into<FieldPath>) -> Self {
        Self { file: file.into(), at: At::Field { document, path: path.into() } }
    }

    /// The place of something inside the value that is here.
    #[must_use]
    pub fn inside(mut self, rest: &[Segment]) -> Self {
        if let At::Field { path, .. } = &mut self.at {
            *path = rest.iter().fold(std::mem::take(path), |path, segment| match segment {
                Segment::Index(index) => path.index(*index),
                Segment::Field(name) => path.field(name),
            });
        }
        self
    }
}

/// One rendered document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub value: Value,
    /// As Helm prints it, with its `# Source:` line and no `---`. `None` where the tool prints the value afresh.
    pub text: Option<String>,
    /// The template or the resource.
    pub place: Place,
    /// The fields that a person would edit elsewhere: in a patch, in the values, or on another line of the template.
    /// Each stands for all that is inside it. The longest path counts, and of equal ones the last.
    pub fields: Vec<(FieldPath, Place)>,
    /// Objects are created in the order of this number, which `dependsOn` and sync waves raise.
    pub stage: u32,
    /// What is not deployed until this is ready, such as `Kustomization apps`.
    pub holds_up: Option<String>,
}

impl Object {
    pub fn new(value: Value, place: Place) -> Self {
        Self { value, text: None, place, fields: Vec::new(), stage: 0, holds_up: None }
    }

    /// Where a person would edit this field.
    pub fn place_of(&self, path: &FieldPath) -> Place {
        let around = self.fields.iter().filter(|(field, _)| path.starts_with(field));
        let nearest = around.map(|(field, place)| (field.segments().len(), place)).max_by_key(|(length, _)| *length);
        let (length, place) = nearest.unwrap_or((0, &self.place));
        place.clone().inside(&path.segments()[length..])
    }
}

/// The message is the real tool's, where it has one. That of a limit says `limit`, and names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub place: Option<Place>,
    pub message: String,
    pub hint: Option<String>,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { place: None, message: message.into(), hint: None }
    }

    #[must_use]
    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    #[must_use]
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rendered {
    /// In the tool's order, hooks included.
    pub objects: Vec<Object>,
    /// The parts that are missing from them, such as a remote chart. The hint has the command that brings one.
    pub unrendered: Vec<Fault>,
    /// What was assumed or is doubtful, though nothing is missing.
    pub warnings: Vec<Fault>,
    /// Of a chart alone.
    pub chart: Option<Chart>,
}

/// What Helm keeps of a chart that it has rendered, besides the objects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    pub name: String,
    pub version: String,
    pub app_version: String,
    /// `NOTES.txt`, rendered.
    pub notes: String,
    /// The values that were given, merged, without the chart's own.
    pub values: Value,
    /// Those with the chart's own, if the release is for a cluster.
    pub computed: Value,
}

/// What a folder holds that can be deployed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Discovery {
    /// In the order of their paths.
    pub environments: Vec<Environment>,
    /// The YAML and JSON files that are plainly something else.
    pub passed_over: Vec<String>,
}

/// What goes to one cluster. Flux's and Argo CD's objects in it are then followed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Environment {
    /// The folder, which is also its name.
    pub path: String,
    pub tool: Tool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tool {
    Helm,
    Kustomize,
    /// These files are read as they are: manifests, a Scenario, or Terraform.
    None(Vec<String>),
}

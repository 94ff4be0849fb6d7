//! Steps that no command line stands for.

use skewlab_manifest::Diagnostic;
use skewlab_sim::Cluster;

use super::Run;
use crate::Output;

impl Run {
    /// Makes calls as a client would, as one more step. It fails with the text that `call` gives.
    ///
    /// # Errors
    /// As for a step, if the cluster passes a limit.
    pub fn play_call(
        &mut self,
        title: &str,
        call: impl FnOnce(&mut Cluster) -> Result<(), String>,
    ) -> Result<(), Vec<Diagnostic>> {
        let began = self.cluster.now();
        self.cluster.begin_step();
        let output = call(&mut self.cluster).err().map(|text| Output { text, failed: true }).unwrap_or_default();
        self.cluster.settle();
        self.record(title.into(), output, began, None)
    }
}

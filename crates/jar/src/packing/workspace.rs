//! What cargo says of the author's crate.

use std::path::Path;

use cargo_metadata::{CargoOpt, Metadata, MetadataCommand, Package, Target};

use super::error::Error;

pub(super) const HOW_TO_RUN: &str = "`jar` builds the bot from its source. Go to the bot's crate, or for a built-in \
    bot to a clone of robosurf, and run `cargo run --release -- jar ...` there";
pub(super) const WASM: &str = "wasm32-unknown-unknown";

/// A binary or example of a workspace.
pub(super) struct Program {
    /// Without the dependencies.
    pub workspace: Metadata,
    pub package: Package,
    pub target: Target,
}

impl Program {
    /// The one called `name`, in the workspace around `folder`.
    pub fn find(folder: &Path, name: &str) -> Result<Self, Error> {
        let workspace = ask(MetadataCommand::new().current_dir(folder).no_deps())?;
        let is_it =
            |target: &&Target| target.name == name && (target.is_bin() || target.is_example());
        // Two members may have a program of one name. Then it is that of `folder`.
        let found = (workspace.packages.iter())
            .filter_map(|package| {
                Some((package.clone(), package.targets.iter().find(is_it)?.clone()))
            })
            .min_by_key(|(package, _)| !is_same(folder_of(package), folder));
        let Some((package, target)) = found else {
            let root = &workspace.workspace_root;
            return Err(Error::Usage(format!(
                "the crate in {root} has no binary `{name}`. {HOW_TO_RUN}"
            )));
        };
        Ok(Self {
            workspace,
            package,
            target,
        })
    }

    /// Cargo's word for it.
    pub fn kind(&self) -> &'static str {
        if self.target.is_bin() {
            "bin"
        } else {
            "example"
        }
    }

    /// The workspace with every crate that its build for WebAssembly may take, given exactly these features.
    pub fn with_dependencies(&self, features: &[String]) -> Result<Metadata, Error> {
        ask(MetadataCommand::new()
            .current_dir(folder_of(&self.package))
            .features(CargoOpt::NoDefaultFeatures)
            .features(CargoOpt::SomeFeatures(features.into()))
            .other_options(["--filter-platform".into(), WASM.into()]))
    }
}

pub(super) fn folder_of(package: &Package) -> &Path {
    let manifest = package.manifest_path.as_std_path();
    manifest.parent().unwrap_or(manifest)
}

pub(super) fn is_same(a: &Path, b: &Path) -> bool {
    same_file::is_same_file(a, b).unwrap_or(false)
}

fn ask(command: &MetadataCommand) -> Result<Metadata, Error> {
    command.exec().map_err(|error| match error {
        cargo_metadata::Error::Io(error) => Error::cannot_run("cargo", &error),
        cargo_metadata::Error::CargoMetadata { stderr } => {
            let complaint = stderr.trim().trim_start_matches("error: ");
            Error::Usage(format!("{HOW_TO_RUN}. Cargo says: {complaint}"))
        }
        other => Error::Build(other.to_string()),
    })
}

//! Each crate has what crates.io wants, and builds from its package alone.

use std::fmt::Write;
use std::fs;

use anyhow::{Result, ensure};
use cargo_metadata::{MetadataCommand, Package};

use crate::shell::{self, command, root};

/// The largest package that crates.io takes.
const MAX_BYTES: u64 = 10_000_000;

/// Cargo's own verification would build every dependency again. So the packages are unpacked into one workspace, and
/// checked there with the dependencies that the lints have built.
pub(super) fn check() -> Result<()> {
    let workspace = MetadataCommand::new()
        .current_dir(root())
        .no_deps()
        .exec()?;
    let published = || workspace.packages.iter().filter(|it| it.publish.is_none());
    let mut cargo = command("cargo package --quiet --no-verify --allow-dirty");
    for package in published() {
        check_metadata(package)?;
        cargo.args(["--package", package.name.as_str()]);
    }
    shell::run(&mut cargo)?;

    let unpacked = workspace.target_directory.join("unpacked-packages");
    if unpacked.exists() {
        fs::remove_dir_all(&unpacked)?;
    }
    fs::create_dir_all(&unpacked)?;
    let mut manifest = String::from(
        "[workspace]\nresolver = '3'\nmembers = ['robosurf*']\n\
         [profile.dev]\nopt-level = 1\ndebug = false\n\
         [patch.crates-io]\n",
    );
    for Package { name, version, .. } in published() {
        let file = format!("package/{name}-{version}.crate");
        let file = workspace.target_directory.join(file);
        ensure!(
            fs::metadata(&file)?.len() <= MAX_BYTES,
            "{name} is too large for crates.io"
        );
        shell::output(command("tar -xzmf").arg(file).current_dir(&unpacked))?;
        writeln!(manifest, "{name} = {{ path = '{name}-{version}' }}")?;
    }
    fs::write(unpacked.join("Cargo.toml"), manifest)?;
    fs::copy(root().join("Cargo.lock"), unpacked.join("Cargo.lock"))?;
    shell::run(
        command("cargo check --workspace --lib --bins --examples --target-dir")
            .arg(&workspace.target_directory)
            .current_dir(unpacked),
    )
}

fn check_metadata(package: &Package) -> Result<()> {
    let fields = [
        ("description", package.description.is_some()),
        ("license", package.license.is_some()),
        ("readme", package.readme.is_some()),
        ("keywords", !package.keywords.is_empty()),
        ("categories", !package.categories.is_empty()),
    ];
    for (field, present) in fields {
        ensure!(
            present,
            "the Cargo.toml of {} has no `{field}`",
            package.name
        );
    }
    Ok(())
}

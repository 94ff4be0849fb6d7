## Opening a folder

repository-open-folder = Open a folder…
repository-open-folder-note = Helm, Kustomize, Flux, Argo CD
repository-is-empty = { $name } holds no manifest, chart or kustomization.
repository-path-leaves = The archive has a path that leaves it: { $path }
repository-file-limit = That is over the page's limit of { $limit } files. Open a folder inside it.
repository-passed-over =
    { $count ->
        [one] 1 YAML or JSON file is part of no environment, and is passed over.
       *[other] { $count } YAML or JSON files are part of no environment, and are passed over.
    }

## Environments and files

repository-environments = Environments
repository-none-chosen = Choose an environment
repository-which = Which environment?
repository-which-note = This folder can be deployed in several ways. The board shows one at a time.
repository-sides = Source or result
repository-source = Source
repository-rendered = Rendered
repository-rendered-yaml = Rendered YAML
repository-rendered-hint = Nothing is rendered.
repository-not-read = { $path } (not read by this environment)
repository-problem-at = { $severity } · { $place }

## Edits

edit-rendered = That is rendered from the repository's files. Edit those, or switch to the running cluster.
edit-in-file = { $edit }, in { $file }
edit-no-value = No value or patch sets { $field } of { $name }. Edit { $file } by hand, or switch to the running cluster.
edit-deployed = Deploys { $name }

## Links

share-unread-files =
    { $count ->
        [one] 1 file that changes no object of this environment
       *[other] { $count } files that change no object of this environment
    }
share-rendered-only = The link holds the rendered objects, and none of the files: they would not give the same objects without their private values. To share the files, download them.

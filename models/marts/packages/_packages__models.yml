models:
  - name: kb_dependencies
    description: One row per repository and package that one of its manifests requires.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: uuid
        description: The Dependency node.
      - name: repo
        data_type: varchar
        description: The repository's name.
      - name: name
        data_type: varchar
        description: The package's name as it is most often written.
      - name: package
        data_type: varchar
        description: Its name as its registry compares it.
      - name: registry
        data_type: varchar
        description: One of pypi, npm, crates.io, nuget, go, maven and system.
      - name: version
        data_type: varchar
        description: The constraint as written, from the outermost manifest that needs it to run.
      - name: dev
        data_type: boolean
        description: Whether only development needs it.
      - name: optional
        data_type: boolean
        description: Whether it comes only with an extra, a feature or a profile.
      - name: provided_by
        data_type: varchar[]
        description: The indexed repositories that it resolves to.
      - name: versions
        data_type: varchar[]
        description: Every constraint that the repository puts on it.
      - name: manifests
        data_type: varchar[]
        description: The files that require it.

  - name: dependencies_of_repository
    description: The rows of kb_dependencies for one repository, or for all where it is null.

  - name: package_users
    description: >
      The rows of kb_dependencies for a package, in any spelling that its registry takes. A prefix
      such as `npm:` keeps to one registry.

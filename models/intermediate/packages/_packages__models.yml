models:
  - name: int_manifest_parents
    description: >
      One row per manifest and manifest that it takes settings from: itself at distance 0, its
      nearest workspace root, or its chain of Maven parents.
  - name: int_manifest_properties
    description: One row per Maven or Cargo manifest, with its own and inherited properties as a map.

  - name: int_msbuild_files
    description: >
      One row per .NET project and file that its evaluation reads, the project's own included.
      `place` is the path of positions to the import, so sorting by it gives the reading order.
  - name: int_msbuild_properties
    description: >
      One row per .NET project, with its properties as MSBuild leaves them for the Debug
      configuration and the first framework. `msbuild_property` reads them.
  - name: int_msbuild_items
    description: One row per item of a .NET project, in order, with its properties filled in.
  - name: int_msbuild_constants
    description: One row per .NET project, with the symbols that `#if` sees as defined.
  - name: int_msbuild_usings
    description: One row per .NET project that has global usings, from its SDK or its items.
  - name: int_msbuild_projects
    description: One row per .NET project, with the properties that the graph keeps.
  - name: int_msbuild_compiled
    description: One row per C# project and file that it compiles.
  - name: int_dotnet_references
    description: >
      One row per project path that a solution or a .NET project names. `referenced_id` is null
      where no indexed project lies there.
  - name: int_solutions
    description: One row per solution file, with the id of its node.

  - name: int_gradle_members
    description: >
      One row per sign that a folder is a project of a Gradle build: an include, a block that
      configures it, or a build file.
  - name: int_gradle_layout
    description: >
      One row per Gradle project. `root` is its build's folder, and `address` is that folder followed
      by the project's path. `addresses` has every way in which a script may mean the project.
  - name: int_gradle_statements
    description: >
      One row per statement of a Gradle file and project that it configures. `project_id` is null
      where that is not known. `scope` is the folder of all the projects that it might configure,
      and is null where it is sure to configure no other.
  - name: int_gradle_properties
    description: One row per definition of a Gradle property and folder whose projects can read it.
  - name: int_gradle_expanded
    description: >
      One row per Gradle statement and value that it has, once the properties that it quotes are
      filled in. Each project also gets rows for its coordinates and its usual source folder.
  - name: int_gradle_values
    description: >
      Those rows, each with the package, project or place that it names. `is_unread` says that it
      should name one and does not.
  - name: int_gradle_projects
    description: One row per Gradle project, in the columns of `int_projects`.
  - name: int_gradle_assumed_links
    description: >
      One row per project and project whose code it may use, though no declaration is known to say
      so. `visible_id` is null where that might be any project of the repository.

  - name: int_projects
    description: >
      One row per project. `registry` is its ecosystem, `package` its name as that registry
      compares it, and `import_name` what Rust, JavaScript or Go code calls it.
  - name: int_project_files
    description: >
      One row per source file and project that holds it. The nearest manifest of the file's
      language wins; only a C# or Java file can be in several projects. A file under none has no row.
  - name: int_project_entries
    description: >
      One row per way into a project: a crate's root file, a `main`, `exports` or `imports` target
      of a package.json, or a source root. Only npm's paths are not checked against the files.
  - name: int_workspace_members
    description: One row per workspace, known by its folder, and project that belongs to it.
  - name: int_project_links
    description: One row per project, indexed project that it asks for, and name that it gives it.
  - name: int_projects_visible
    description: >
      One row per project, project whose code it can use, and name that it imports that by.
      Each sees itself. `import_name` is null for Python, C# and Java.

  - name: int_pip_targets
    description: >
      One row per path that a list of Python packages names, with the file that it includes or the
      name of the project that lies there. Both are null where nothing does.
  - name: int_pip_inclusions
    description: One row per Python manifest and file that it includes at any depth, itself too.
  - name: int_requirements_inherited
    description: >
      One row per package that a manifest requires, other than through MSBuild, with what its
      workspace or parents fill in or redirect.
  - name: int_requirements_nuget
    description: One row per package reference of a .NET project, with central versions applied.
  - name: int_requirements_declared
    description: One row per requirement of any kind, with its project and its normalised name.
  - name: int_requirements
    description: >
      One row per requirement, with the indexed project that provides it. Where several
      repositories have an equal claim, `provider_repos` lists them and `provider_id` is null.
  - name: int_dependency_edges
    description: One row per REQUIRES or RESOLVES_TO edge.

  - name: int_repositories_described
    description: One row per indexed repository, from its settings, remotes, manifests and files.
  - name: int_forks
    description: One row per repository that is a fork, with the node of its source.
  - name: int_repository_nodes
    description: One row per Repository or Owner node.

  - name: int_packages_nodes
    description: One row per Repository, Owner, Solution, Project or Dependency node.
  - name: int_packages_edges
    description: One row per edge that manifests and remotes give.
  - name: int_packages_problems
    description: One row per project that is named and missing, or package with several providers.

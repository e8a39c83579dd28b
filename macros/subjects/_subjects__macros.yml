macros:
  - name: subjects
    description: |
      By subject, language or framework: the lists that it gives to the shared models. Every key is optional.

      | Key | Lists models with |
      |---|---|
      | `nodes` | The columns of `int_nodes_united`. Each is a table |
      | `edges` | `repo`, `src_id`, `dst_id`, `type` and `attrs`. Each is a table |
      | `problems` | The columns of `kb_problems` |
      | `findings` | The columns of `kb_findings`. One that is ephemeral runs whenever any finding changes, so one that reads much is a table |
      | `unresolved` | The columns of `kb_unresolved`. Each is a table |
      | `contents` | The columns of `int_contents`, for texts that are no files |
      | `past_files` | The `repo`, `path` and `blob_key` of files as they once were. Each is a table |
      | `component_paths` | The `repo`, `path` and `module` of each path in a component. Each is a table |
      | `zone_roots` | The `repo`, `path` and `addon_kind` of each path that starts a zone |
      | `modules`, `links`, `verdicts`, `units` | A language's rows for `int_file_modules`, `int_module_links`, `int_specifiers_unlinked` and `int_file_units` |
      | `files_seen` | The `file_id` and `seen_file_id` of each file that another includes. Of types with one full name, a file means the one that it sees |
      | `unseen` | The `file_id` and `entity_id` of each shared definition that a file names and cannot see. Each is a table |
      | `prototypes` | The `prototype_id` and `name` of each declaration that is no symbol, with the `definition_id` and `node_id` that it stands for. Each is a table |
      | `descriptions` | The `file_id`, `node_id`, `doc` and `visibility` of each symbol that another file describes. Each is a table |
      | `typedefs` | The `type_id` and `underlying_id` of each type that overloads take for another |
      | `templates` | The `function_id`, `min_type_arguments` and `is_constrained` of generic functions, for `int_functions` |
      | `implied_edges` | Edges that a language implies and no line spells, for `int_resolution_edges`. Each is a table |
      | `unseen_extensions` | The `file_id` and `function_id` of each extension that a file names and cannot see. Each is a table |
      | `roots`, `selves`, `ancestors`, `members`, `definition_types`, `expression_types`, `steps`, `targets`, `reasons` | A framework's rows for the `int_given_*` model of that name. Those of `expression_types` and `reasons` are tables |
      | `assumptions` | The `expression_id`, `type_id`, `basis` and `is_vague` of each type that a framework assumes, for `int_assumed_values`. Each is a table that is updated by file |
      | `routes` | The `use_id`, `rule`, `file_id`, `methods`, `url` and `handler_id` of routes that no rule finds, for `int_routes` |
      | `model_classes` | The `model`, and the `node_id`, `class_model` and `position` of each class that is merged into it. Each is public |
      | `model_members` | The `model`, `name`, `node_id`, `symbol_id` and `class_id` of each member of such a class. Each is public |
      | `merged_class_paths` | Patterns for the paths of classes that a framework may merge with their siblings |

      | Key | Lists the node kinds that |
      |---|---|
      | `passage_kinds` | Have a stretch of a file to themselves, and so stand in its outline |
      | `declared_kinds` | A symbol `DECLARES`, and that share its text |
      | `merged_kinds` | Are one thing wherever they have the same full name |
      | `model_kinds` | Are types that a framework merges from classes. Code names them by their full name, and `attrs.inherit` names their bases |
      | `data_kinds` | Hold data. Code that only names one is not affected by what it names in turn |
      | `view_kinds` | Are those of them that take in what they name, as a template does |
      | `component_kinds` | Files are `DEFINED_IN`, and that `DEPENDS_ON` joins |
      | `listing_kinds` | Contain what lies elsewhere in the tree, and so are nobody's parent |
      | `prefixed_kinds` | Take their component's name as a prefix, where their own has no dot |
      | `past_kinds` | Are past states of other nodes, which no name means |
      | `likely_kinds`, `unlikely_kinds` | A name means first, or last, where nodes of several kinds bear it |

      | Key | Lists |
      |---|---|
      | `dependency_edges` | The kinds of edge whose source needs its target, which `impact`, `dependencies` and `path` follow |
      | `wiring_edges` | Those of them by which a framework has the source run the target. `callers`, `callees` and `context` take them for calls |
      | `test_paths` | Regular expressions for the paths of test code |
      | `generated_names` | Globs, in lower case, for the names that a build declares. No finding calls one missing |
      | `replaced_modules` | The `module_id` of each module that may have other exports when it runs, and whether it `is_empty`. A name that it lacks is only a warning |
      | `built_extensions` | The extensions of files from which a build makes a module or a type of their name |
      | `generated_paths` | Regular expressions for the paths of generated code, in lower case |
      | `project_files` | The names of the files beside which a `vendor` folder holds others' code |
      | `own_package_files` | Regular expressions for the names of the files that make such a folder one's own package |
      | `methods_beside_types` | The languages in which a method is declared outside its type |
      | `imports_extensions` | The families whose extensions are imported one by one, and so have a model of `unseen_extensions` |
      | `implicit_extensions` | The languages whose own library adds methods to every type |
      | `preprocessed` | The families in which a macro from any file may declare any name, so that none is `missing` |
      | `imports_namespaces` | The families in which importing a namespace also brings in the namespaces within it |
      | `overloads_by_scope` | The families that choose overloads as C++ does: the nearest type with the name hides its bases', a private one competes too, and a call may leave out the last type arguments |
      | `implicit_interfaces` | The languages in which a type implements an interface without naming it |
  - name: given
    description: All that the subjects list under a key, as one list.
  - name: given_rows
    description: The union of the models that are listed under a key.
  - name: given_values
    description: What is listed under a key, as SQL strings for an `in` list.
  - name: given_pattern
    description: A regular expression that matches wherever one of those listed under a key does.
  - name: node_tables_with
    description: The tables of nodes of the subjects that have a key.

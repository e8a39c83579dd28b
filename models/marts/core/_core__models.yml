models:
  - name: kb_nodes
    description: One row per thing in the graph. (repo, type, path, name) is unique.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: uuid
        description: A hash of repo, type, path and name, so it survives edits and machines.
        constraints: [{type: not_null}]
      - name: type
        data_type: varchar
        description: The node kind, such as File, Symbol or Model.
        constraints: [{type: not_null}]
      - name: name
        data_type: varchar
        description: >
          Qualified within its file, as in Query.add_q, with an ordinal as a last resort.
        constraints: [{type: not_null}]
      - name: path
        data_type: varchar
        description: >
          The path from the repository's root, with forward slashes; null where there is no file.
      - name: module
        data_type: varchar
        description: The Odoo module of the nearest manifest above.
      - name: addon_kind
        data_type: varchar
        description: The policy zone; null where no rule matches.
        constraints:
          - type: check
            expression: addon_kind in ('core', 'oca', 'ipai', 'vendor', 'generated')
      - name: edit_policy
        data_type: varchar
        description: What the zone allows, one of editable, overlay_only and no_touch.
        constraints:
          - type: not_null
          - type: check
            expression: edit_policy in ('editable', 'overlay_only', 'no_touch')
      - name: git_sha
        data_type: varchar
        description: The short HEAD of the repository at the build, or 0000000 outside git.
      - name: attrs
        data_type: json
        description: The properties of its kind, such as a symbol's signature.
        constraints: [{type: not_null}]
      - name: created_at
        data_type: timestamp
        description: When a build first held it, in UTC.
        constraints: [{type: not_null}]
      - name: updated_at
        data_type: timestamp
        description: When it last changed, in UTC. A new git_sha is no change.
        constraints: [{type: not_null}]
      - name: repo
        data_type: varchar
        description: The name of the repository; empty outside any repository.
        constraints: [{type: not_null}]
      - name: short_name
        data_type: varchar
        description: The bare name as written.
        constraints: [{type: not_null}]
      - name: full_name
        data_type: varchar
        description: The name with its module, namespace or folder.
      - name: kind
        data_type: varchar
        description: A symbol's kind, such as class or method.
      - name: language
        data_type: varchar
        description: The language of its file, in lower case.
      - name: line_start
        data_type: integer
        description: The first line, counted from 1.
      - name: line_end
        data_type: integer
        description: The last line.

  - name: kb_edges
    description: >
      One row per directed relation between two nodes. (src_id, dst_id, type) is unique.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: uuid
        description: A hash of source, target and type.
        constraints: [{type: not_null}]
      - name: src_id
        data_type: uuid
        description: The node that it starts at.
        constraints: [{type: not_null}]
      - name: dst_id
        data_type: uuid
        description: The node that it points to.
        constraints: [{type: not_null}]
      - name: type
        data_type: varchar
        description: The edge kind, such as CALLS or DEPENDS_ON.
        constraints: [{type: not_null}]
      - name: attrs
        data_type: json
        description: The properties of its kind, such as the lines of a call.
        constraints: [{type: not_null}]
      - name: git_sha
        data_type: varchar
        description: The short HEAD of the source's repository at the build.
      - name: created_at
        data_type: timestamp
        description: When a build first held it, in UTC.
        constraints: [{type: not_null}]

  - name: kb_repositories
    description: One row per indexed repository or worktree.
    config:
      contract: {enforced: true}
    columns:
      - name: id
        data_type: uuid
        description: Its Repository node.
        constraints: [{type: not_null}]
      - name: repo
        data_type: varchar
        description: Its name, as in every other table.
        constraints: [{type: not_null}]
      - name: workspace_path
        data_type: varchar
        description: The absolute path of its working tree.
        constraints: [{type: not_null}]
      - name: git_sha
        data_type: varchar
        description: The short HEAD of the repository at the build, or 0000000 outside git.
        constraints: [{type: not_null}]

  - name: kb_routes
    description: One row per HTTP method and URL that an application answers. Each is also a Route node.
    config:
      contract: {enforced: true}
    columns:
      - {name: id, data_type: uuid, description: The Route node.}
      - {name: repo, data_type: varchar, description: The name of the repository.}
      - {name: method, data_type: varchar, description: "In upper case, or `ANY`."}
      - name: url
        data_type: varchar
        description: The whole path, with parameters as `{name}`, and `{}` for a piece that cannot be read.
      - {name: handler_id, data_type: uuid, description: The symbol that answers. Null for a function with no name.}
      - {name: path, data_type: varchar, description: The file that declares the route.}
      - {name: line, data_type: integer, description: The line on which it does.}

  - name: kb_entry_points
    description: One row per route, command, job or listener, which a framework runs with no call in the code.
    config:
      contract: {enforced: true}
    columns:
      - {name: id, data_type: uuid, description: "The node that `impact` lists for it: the Route, or else the handler."}
      - {name: repo, data_type: varchar, description: The name of the repository.}
      - {name: kind, data_type: varchar, description: "`route`, `command`, `job` or `listener`."}
      - name: name
        data_type: varchar
        description: The method and URL, the words of the command, the name of the job, or what is listened for.
      - {name: rule, data_type: varchar, description: "The rule that found it, such as `celery.task`."}
      - {name: handler_id, data_type: uuid, description: The symbol that runs. Null for a function with no name.}
      - {name: path, data_type: varchar, description: The file that declares it.}
      - {name: line, data_type: integer, description: The line on which it does.}

  - name: kb_languages
    description: One row per repository and language that its files are written in.
    config:
      contract: {enforced: true}
    columns:
      - {name: repo, data_type: varchar, description: The name of the repository.}
      - {name: language, data_type: varchar, description: "The language, as in `kb_nodes`."}
      - {name: category, data_type: varchar, description: "One of code, configuration and prose."}
      - {name: files, data_type: bigint, description: How many files are written in it.}
      - name: is_read
        data_type: boolean
        description: Whether its files get symbols or sections. Of the others only the text is kept.
      - name: family
        data_type: varchar
        description: The same for languages whose code can name each other's, and null for the rest.

  - name: kb_problems
    description: One row per reason that a file was skipped or only partly read.
    config:
      contract: {enforced: true}
    columns:
      - name: repo
        data_type: varchar
        description: The name of the repository; empty outside any repository.
      - name: path
        data_type: varchar
        description: The path of the file, or the URL of a page.
      - name: line
        data_type: integer
        description: The line, where the problem has one.
      - name: reason
        data_type: varchar
        description: What went wrong.
        constraints: [{type: not_null}]

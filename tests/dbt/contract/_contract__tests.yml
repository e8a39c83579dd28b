data_tests:
  - name: invariant_1_defined_in_joins_files_models_and_modules
    description: DEFINED_IN goes from a File to an OdooModule, or from a Model to a File.
  - name: invariant_2_depends_on_joins_modules
    description: DEPENDS_ON joins two OdooModule nodes.
  - name: invariant_3_inherits_from_joins_models
    description: INHERITS_FROM joins two Model nodes.
  - name: invariant_4_edges_have_both_ends
    description: Both ends of every edge are nodes.
  - name: invariant_5_addons_have_a_zone
    description: All under addons/ipai, addons/oca and addons/odoo has an addon_kind.
  - name: invariant_6_rows_have_a_git_sha
    description: Every node and edge has a git_sha.
  - name: paths_are_normalised
    description: No path has a backslash, or an empty, `.` or `..` segment.
  - name: policy_follows_zone
    description: Each edit_policy is the one that the zones seed gives its addon_kind.
  - name: nodes_have_known_kinds
    description: Each node's type is in the node_kinds seed.
  - name: edges_join_allowed_pairs
    description: Each edge joins a pair of kinds that the allowed_pairs seed lists for its type.
  - name: n_to_1_edges_have_one_target
    description: A node has at most one outgoing edge of an N:1 type.
  - name: node_keys_are_unique
    description: No two nodes share repo, type, path and name, and each id is the hash of these.
  - name: edge_keys_are_unique
    description: No two edges share source, target and type.
  - name: chunks_join_a_file
    description: The contract's join on path finds a File for every chunk of a repository.

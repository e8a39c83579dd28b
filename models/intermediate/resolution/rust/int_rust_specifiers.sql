select distinct
    paths.file_id,
    paths.specifier as name,
    modules.ancestor_ids,
    modules.root_id
from {{ ref('int_specifiers') }} as paths
inner join {{ ref('int_rust_module_tree') }} as modules on paths.file_id = modules.file_id

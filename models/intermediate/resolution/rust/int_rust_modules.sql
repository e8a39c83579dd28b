select
    file_id,
    module,
    full_name,
    path
from {{ ref('int_rust_module_tree') }}

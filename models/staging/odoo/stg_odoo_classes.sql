select
    files.file_id,
    classes.name_start,
    classes.name,
    classes.short_name,
    classes.kind,
    classes.declared_model,
    classes.inherit,
    classes.inherit_is_list,
    classes.delegates,
    classes.has_python_base,
    classes.other_names,
    classes.description,
    classes.line_start,
    classes.line_end
from {{ source('odoo', 'odoo_classes') }} as classes
inner join {{ ref('stg_files') }} as files on classes.blob_key = files.blob_key

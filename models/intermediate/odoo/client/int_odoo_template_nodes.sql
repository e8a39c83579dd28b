select
    template_id as id,
    repo,
    'Template' as type,
    name,
    path,
    short_name,
    short_name as full_name,
    if(is_extension, 'extension', 'primary') as kind,
    'xml' as language,
    line_start,
    line_end,
    blob_key,
    text_start,
    text_end,
    byte_start,
    byte_end,
    json_object('hash', hash) as attrs
from {{ ref('int_odoo_templates') }}

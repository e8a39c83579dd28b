select
    records.node_id as id,
    records.repo,
    'Record' as type,
    records.xml_id as name,
    records.path,
    substr(records.xml_id, strpos(records.xml_id, '.') + 1) as short_name,
    records.model as kind,
    files.language,
    records.line_start,
    records.line_end,
    files.blob_key,
    records.text_start,
    records.text_end,
    records.byte_start,
    records.byte_end,
    {% call odoo_attrs() %}
        'model', records.model,
        'title', records.title,
        'subject', records.subject,
        'active', coalesce(records.is_active, true) and records.is_loaded,
        'loaded', records.is_loaded,
        'shadowed', nullif(records.copy_rank > 1, false),
        'hash', records.hash
    {% endcall %} as attrs
from {{ ref('int_odoo_records_merged') }} as records
inner join {{ ref('stg_files') }} as files on records.file_id = files.file_id
where records.node_id is not null

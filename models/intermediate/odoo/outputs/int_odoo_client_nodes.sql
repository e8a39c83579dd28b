with

views as (
    select * from {{ ref('int_odoo_views') }}
),

assets as (
    select * from {{ ref('int_odoo_assets') }}
),

bundles as (
    select * from {{ ref('int_odoo_bundles') }}
),

files as (
    select * from {{ ref('stg_files') }}
)

select
    view_id as id,
    repo,
    'View' as type,
    xml_id as name,
    path,
    substr(xml_id, strpos(xml_id, '.') + 1) as short_name,
    view_type as kind,
    'xml' as language,
    line_start,
    line_end,
    blob_key,
    text_start,
    text_end,
    byte_start,
    byte_end,
    {% call odoo_attrs() %}
        'title', title,
        'model', model,
        'type', view_type,
        'inherit_id', inherit_id,
        'mode', mode,
        'priority', priority,
        'active', coalesce(is_active, true) and is_loaded and not is_deleted,
        'loaded', is_loaded,
        'deleted', nullif(is_deleted, false),
        'demo', nullif(is_demo, false),
        'shadowed', nullif(copy_rank > 1, false),
        'hash', hash
    {% endcall %} as attrs
from views

union all by name
select
    {{ node_id('repo', "'Asset'", 'path', 'name') }} as id,
    repo,
    'Asset' as type,
    name,
    path,
    name as short_name,
    language,
    case extension when 'js' then 'script' when 'xml' then 'template' else 'style' end as kind
from files
where file_id in (select assets.file_id from assets)

union all by name
select
    bundle_id as id,
    repo,
    'AssetBundle' as type,
    bundle as name,
    path,
    substr(bundle, strpos(bundle, '.') + 1) as short_name,
    module,
    if(path is null, 'no_touch', null) as edit_policy
from bundles

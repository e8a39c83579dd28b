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

directives as (
    select * from {{ ref('int_odoo_asset_directives') }}
),

files as (
    select
        *,
        {{ node_id('repo', "'Asset'", 'path', 'name') }} as asset_id
    from {{ ref('stg_files') }}
    where file_id in (select assets.file_id from assets)
),

calls as (
    select * from {{ ref('int_odoo_mentions') }}
    where role = 'calls'
),

named_views as (
    select views.repo, views.view_id, views.module, calls.name as xml_id, calls.role
    from calls
    inner join views on calls.src_id = views.view_id
    union all
    select repo, view_id, module, xml_id, 'replaces' as role from views
    where not is_original
),

view_links as (
    select
        named_views.repo,
        named_views.view_id as src_id,
        views.view_id as dst_id,
        named_views.role
    from named_views
    inner join views
        on
            {{ odoo_xml_id('named_views.module', 'named_views.xml_id') }} = views.xml_id
            and views.is_original
    qualify
        row_number() over (
            partition by named_views.view_id, views.xml_id
            order by views.repo = named_views.repo desc, views.copy_rank asc, named_views.role desc
        ) = 1
)

select
    repo,
    file_node_id as src_id,
    view_id as dst_id,
    'CONTAINS' as type,
    json_object('order', row_number() over (partition by file_id order by text_start) - 1) as attrs
from views

union all by name
select repo, view_id as src_id, parent_id as dst_id, 'EXTENDS' as type
from views
where parent_id is not null

union all by name
select repo, src_id, dst_id, 'REFERENCES' as type, json_object('roles', [role]) as attrs
from view_links

union all by name
select
    repo,
    node_id as src_id,
    asset_id as dst_id,
    'CONTAINS' as type,
    json_object('order', 0) as attrs
from files

union all by name
select
    files.repo,
    files.asset_id as src_id,
    bundles.bundle_id as dst_id,
    'ASSET_IN_BUNDLE' as type,
    {% call odoo_attrs() %}
        'order', assets.position - 1,
        'directive', assets.directive,
        'via', nullif(assets.via, assets.bundle)
    {% endcall %} as attrs
from assets
inner join files on assets.file_id = files.file_id
inner join bundles on assets.bundle = bundles.bundle

union all by name
select distinct
    bundles.repo,
    bundles.bundle_id as src_id,
    included.bundle_id as dst_id,
    'REFERENCES' as type,
    json_object('roles', ['include']) as attrs
from directives
inner join bundles on directives.bundle = bundles.bundle
inner join bundles as included on directives.path = included.bundle
where directives.directive = 'include'

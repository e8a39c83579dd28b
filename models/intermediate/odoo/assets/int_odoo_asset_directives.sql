with

directives as (
    select * from {{ ref('stg_odoo_asset_directives') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
    where is_loaded
),

data_files as (
    select * from {{ ref('int_odoo_data_files') }}
),

from_manifests as (
    select
        modules.repo,
        directives.bundle,
        directives.directive,
        directives.path,
        directives.target,
        [1, modules.asset_rank, directives.position] as turn
    from directives
    inner join modules on directives.file_id = modules.file_id
    union all
    -- Up to Odoo 14, client templates have a key of their own, with paths inside the module.
    select
        repo,
        'web.assets_qweb' as bundle,
        'append' as directive,
        name || '/' || unnest(qweb) as path,
        null as target,
        [1, asset_rank, generate_subscripts(qweb, 1)] as turn
    from modules
    where coalesce(series, 14) <= 14
),

in_data_files as (
    select
        directives.*,
        modules.repo,
        modules.name as module,
        modules.series,
        row_number() over (
            order by modules.load_rank, data_files.position, directives.position
        ) as load_rank
    from directives
    inner join data_files on directives.file_id = data_files.file_id and not data_files.is_demo
    inner join modules on data_files.module_id = modules.module_id
),

-- A later record with the same id updates the fields that it gives.
records as (
    select
        arg_min(repo, load_rank) as repo,
        arg_max(bundle, load_rank) as bundle,
        coalesce(arg_max(directive, load_rank), 'append') as directive,
        arg_max(path, load_rank) as path,
        arg_max(target, load_rank) as target,
        coalesce(arg_max(sequence, load_rank), 16) as sequence,
        coalesce(arg_max(is_active, load_rank), true) as is_active,
        min(load_rank) as first_rank
    from in_data_files
    where origin = 'record'
    group by coalesce({{ odoo_xml_id('module', 'xml_id') }}, load_rank::varchar)
),

united as (
    select * from from_manifests
    union all by name
    select
        * exclude (sequence, is_active, first_rank),
        -- Odoo applies records below the default sequence before the manifests, the rest after.
        [if(sequence < 16, 0, 2), sequence, first_rank] as turn
    from records
    where is_active
    union all by name
    select
        repo,
        {{ odoo_xml_id('module', 'bundle') }} as bundle,
        directive,
        path,
        target,
        [1, 0, load_rank] as turn
    from in_data_files
    where origin = 'template' and coalesce(series, 14) <= 14 and is_active is not false
)

select
    repo,
    bundle,
    directive,
    ltrim(path, '/') as path,
    ltrim(target, '/') as target,
    row_number() over (partition by bundle order by turn, path) as step
from united
where bundle is not null and path is not null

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

deletions as (
    select * from {{ ref('int_odoo_records') }}
    where is_deletion and is_loaded and not is_demo
),

from_manifests as (
    select
        modules.repo,
        directives.bundle,
        directives.directive,
        -- Up to Odoo 14, client templates have a key of their own, with paths inside the module.
        if(directives.origin = 'qweb', modules.name || '/', '') || directives.path as path,
        directives.target,
        [1, modules.asset_rank, directives.position] as turn
    from directives
    inner join modules on directives.file_id = modules.file_id
    where directives.origin = 'manifest' or coalesce(modules.series, 14) <= 14
),

in_data_files as (
    select
        directives.*,
        modules.repo,
        modules.name as module,
        modules.series,
        [modules.load_rank, data_files.position, directives.position] as load_turn,
        row_number() over (order by load_turn) as load_rank
    from directives
    inner join data_files on directives.file_id = data_files.file_id and not data_files.is_demo
    inner join modules on data_files.module_id = modules.module_id
),

kept as (
    select in_data_files.*
    from in_data_files
    anti join deletions
        on
            {{ odoo_xml_id('in_data_files.module', 'in_data_files.xml_id') }} = deletions.xml_id
            and in_data_files.load_turn < deletions.turn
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
    from kept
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
    from kept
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

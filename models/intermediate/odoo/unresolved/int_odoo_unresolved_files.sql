with

mentions as (
    select * from {{ ref('int_odoo_mentions') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

data_files as (
    select * from {{ ref('int_odoo_data_files') }}
),

directives as (
    select * from {{ ref('stg_odoo_asset_directives') }}
    where directive is distinct from 'include'
),

-- Such a file or folder is there, and was not read: a link to another place, for one.
unread as (
    select
        modules.name || '/' || ltrim(substr(problems.path, length(modules.path) + 1), '/') as path
    from {{ ref('stg_path_problems') }} as problems
    inner join modules
        on
            problems.repo = modules.repo
            and starts_with(problems.path, ltrim(modules.path || '/', '/'))
),

assets as (
    select
        directives.file_id,
        directives.line,
        if(modules.file_id = directives.file_id, modules.module_id, paths.file_node_id) as src_id,
        modules.is_loaded and directives.is_active is not false as is_required,
        unnest([
            if(directives.origin = 'qweb', modules.name || '/', '') || directives.path,
            directives.target
        ]) as pattern
    from directives
    inner join paths on directives.file_id = paths.file_id
    inner join modules on paths.module_id = modules.module_id
    where
        (directives.origin in ('manifest', 'record') or coalesce(modules.series, 14) <= 14)
        and (
            modules.file_id = directives.file_id
            or directives.file_id in (select data_files.file_id from data_files)
        )
),

-- An attachment can stand in for an asset's file.
served as (
    select addon_path from paths
    union all
    select ltrim(name, '/') as addon_path from mentions
    where role = 'attachment'
),

-- A glob may match nothing, so of a glob only the folder is looked for.
wanted_assets as (
    select
        *,
        regexp_replace({{ join_path("''", 'pattern') }}, '/[^/]*[*?\[].*', '') as addon_path,
        regexp_matches(pattern, '^/?[^/]+/static/[^*?\[]+$') as is_one_file
    from assets
    where pattern is not null
),

unlinked as (
    select wanted_assets.*
    from wanted_assets
    anti join served on wanted_assets.addon_path = served.addon_path

    union all by name
    select
        mentions.*,
        mentions.name as pattern,
        modules.name || '/' || {{ join_path("''", 'mentions.name') }} as addon_path,
        true as is_one_file
    from mentions
    inner join data_files
        on mentions.module_id = data_files.module_id and mentions.name = data_files.entry
    inner join modules on mentions.module_id = modules.module_id
    where mentions.role = 'data_file' and data_files.file_id is null
)

select
    file_id,
    line,
    src_id,
    {{ base_name('pattern') }} as name,
    'REFERENCES' as type,
    role is not null as is_data_file,
    case
        when split_part(addon_path, '/', 1) not in (select modules.name from modules)
            then 'external'
        when not (is_required and is_one_file) then 'unknown'
        when
            exists (
                select 1 from unread
                where starts_with(unlinked.addon_path || '/', unread.path || '/')
            )
            then 'unknown'
        else 'missing'
    end as reason
from unlinked

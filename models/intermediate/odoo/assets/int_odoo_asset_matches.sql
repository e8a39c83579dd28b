with

directives as (
    select * from {{ ref('int_odoo_asset_directives') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

-- Odoo serves these kinds of file, and only from a module's static folder.
static_files as (
    select paths.*
    from paths
    inner join modules on paths.module_id = modules.module_id
    where
        modules.copy_rank = 1
        and paths.file_id is not null
        and regexp_matches(paths.addon_path, '^[^/]+/static/.*\.(js|css|scss|sass|less|xml)$')
),

patterns as (
    select distinct unnest([path, target]) as pattern
    from directives
    where directive != 'include'
),

prepared as (
    select
        pattern,
        -- As in Python, two stars cross folders only where they stand alone.
        regexp_replace(
            {{ join_path("''", 'pattern') }}, '([^/*])\*{2,}|\*{2,}([^/*])', '\1*\2', 'g'
        ) as normal,
        split_part(pattern, '/', 1) as module
    from patterns
),

-- DuckDB compiles a regular expression for each row, so its own glob sifts them first. That
-- settles classes such as [ab], but lets a star cross folders.
sifted as materialized (
    select
        prepared.pattern,
        regexp_replace(prepared.normal, '\[[^\]]+\]', '?', 'g') as classless,
        static_files.file_id,
        static_files.addon_path
    from prepared
    inner join static_files on prepared.module = static_files.module
    where static_files.addon_path glob replace(prepared.normal, '**/', '*')
)

select
    pattern,
    file_id,
    row_number() over (partition by pattern order by addon_path) as file_rank
from sifted
where addon_path = classless or regexp_full_match(addon_path, {{ glob_to_regex('classless') }})

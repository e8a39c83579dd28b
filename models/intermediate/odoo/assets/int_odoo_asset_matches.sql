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

-- Odoo serves these kinds of file, and only from the static folder of a module that it loads.
static_files as (
    select paths.*
    from paths
    inner join modules on paths.module_id = modules.module_id
    where
        modules.is_loaded
        and paths.file_id is not null
        and regexp_matches(paths.addon_path, '^[^/]+/static/.*\.(js|css|scss|sass|less|xml)$')
),

patterns as (
    select distinct unnest([path, target]) as pattern
    from directives
    where directive != 'include'
),

normalised as (
    select
        pattern,
        -- As in Python, two stars cross folders only where they stand alone.
        regexp_replace(
            {{ join_path("''", 'pattern') }}, '([^/*])\*{2,}|\*{2,}([^/*])', '\1*\2', 'g'
        ) as normal
    from patterns
),

prepared as (
    select
        pattern,
        normal,
        regexp_replace(normal, '/[^/]*[*?\[].*', '') as fixed_part,
        regexp_replace(normal, '\[[^\]]+\]', '?', 'g') as classless
    from normalised
),

ancestors as (
    select
        file_id,
        addon_path,
        unnest({{ ancestor_paths('addon_path') }}) as ancestor
    from static_files
)

select
    prepared.pattern,
    ancestors.file_id,
    row_number() over (partition by prepared.pattern order by ancestors.addon_path) as file_rank
from prepared
inner join ancestors on prepared.fixed_part = ancestors.ancestor
where
    case
        when prepared.normal = prepared.fixed_part then ancestors.addon_path = prepared.normal
        -- DuckDB's own glob is quick and knows classes such as [ab], but lets a star cross folders.
        when ancestors.addon_path glob replace(prepared.normal, '**/', '*')
            then regexp_full_match(ancestors.addon_path, {{ glob_to_regex('prepared.classless') }})
    end

with unlinked as (
    select specifiers.*
    from {{ ref('int_typescript_specifiers') }} as specifiers
    anti join {{ ref('int_typescript_links') }} as links
        on specifiers.file_id = links.file_id and specifiers.specifier = links.name
),

-- A bundler imports styles, data and components too, perhaps with `?raw` or with no extension.
assets as (
    select file_id, repo, name, unnest([path, regexp_replace(path, '\.\w+$', '')]) as path
    from {{ ref('stg_files') }}
),

folders as (
    select distinct repo, directory from {{ ref('stg_files') }}
),

-- A bundle passes its own `require` to the modules in it, and their paths are not files.
bundles as (
    select file_id from {{ ref('stg_code_parameters') }}
    where name = 'require'
    union
    select file_id from {{ ref('stg_code_calls') }}
    where name = 'define'
),

tried as (
    select
        candidates.file_id,
        candidates.specifier,
        arg_min(assets.file_id, (assets.path, assets.name)) as asset_id,
        -- `baseUrl` fits every package too, so there a folder on the way must show what is meant.
        bool_or(
            candidates.is_meant
            or (
                not candidates.is_meant
                and contains(candidates.specifier, '/')
                and folders.directory is not null
            )
        ) filter (where not contains(candidates.path, 'node_modules')) as is_internal,
        bool_or(candidates.is_meant is null) as is_in_workspace
    from {{ ref('int_typescript_candidates') }} as candidates
    semi join unlinked
        on candidates.file_id = unlinked.file_id and candidates.specifier = unlinked.specifier
    left join assets
        on candidates.repo = assets.repo and split_part(candidates.path, '?', 1) = assets.path
    left join folders
        on
            candidates.repo = folders.repo
            and {{ parent_path('candidates.path') }} = folders.directory
    group by candidates.file_id, candidates.specifier
)

select
    unlinked.file_id,
    unlinked.specifier,
    tried.asset_id,
    case
        when tried.asset_id is not null then 'unknown'
        when unlinked.is_relative and bundles.file_id is not null then 'unknown'
        -- SvelteKit generates this module for each route.
        when ends_with(unlinked.specifier, '/$types') then 'unknown'
        when tried.is_internal then 'missing'
        -- No package has such a name, so it is an alias that only a bundler knows.
        when tried.is_in_workspace or regexp_matches(unlinked.specifier, '^(@/|[~#$/])')
            then 'unknown'
        else 'external'
    end as reason,
    case
        when unlinked.global_name is not null then unlinked.global_name
        when reason = 'external' then regexp_extract(unlinked.specifier, '^(@[^/]*/)?[^/]*')
        else regexp_extract(unlinked.specifier, '([^/]+?)(/index)?(\.[cm]?[jt]sx?)?/?$', 1)
    end as failed_at
from unlinked
left join tried on unlinked.file_id = tried.file_id and unlinked.specifier = tried.specifier
left join bundles on unlinked.file_id = bundles.file_id

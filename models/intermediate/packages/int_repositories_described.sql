{{ config(materialized='table') }}

with origins as (
    select * from {{ ref('stg_origins') }}
),

files as (
    select * from {{ ref('stg_file_contents') }}
),

classes as (
    select * from {{ ref('int_files_classified') }}
),

-- Only the outermost projects speak for their repository. Deeper ones may be copies or samples.
manifests as (
    select
        repo,
        any_value(url order by path) filter (url like '%://%' and url not like '%$%') as url,
        flatten(list(topics order by path)) as topics
    from {{ ref('int_projects') }}
    where directory = '' or (registry = 'nuget' and not is_private)
    group by repo
),

code_sizes as (
    select
        files.repo,
        classes.language,
        sum(files.size_bytes) as size_bytes,
        sum(sum(files.size_bytes)) over (partition by files.repo) as total_bytes
    from files
    inner join classes on files.repo = classes.repo and files.path = classes.path
    -- Prose and data would often outweigh the code.
    where
        files.size_bytes > 0
        and not classes.is_generated
        and classes.language not in (
            'asciidoc', 'csv', 'gettext', 'ini', 'json', 'markdown', 'mdx', 'pdf', 'rst', 'text',
            'toml', 'xml', 'yaml'
        )
    group by files.repo, classes.language
),

languages as (
    select
        repo,
        map_from_entries(list(
            (language, round(100 * size_bytes / total_bytes, 1))
            order by size_bytes desc, language asc
        )) as languages
    from code_sizes
    group by repo
),

addressed as (
    select
        origins.* exclude (url, topics),
        coalesce(languages.languages, map { }) as languages,
        -- A remote may be only a folder on this machine.
        if(origins.url like '%://%', origins.url, coalesce(manifests.url, origins.url)) as url,
        list_sort(list_distinct(coalesce(nullif(origins.topics, []), manifests.topics, [])))
            as topics
    from origins
    left join manifests on origins.repo = manifests.repo
    left join languages on origins.repo = languages.repo
),

owned as (
    select
        * exclude (owner),
        nullif(regexp_extract(url, '://([^/]+)', 1), '') as host,
        -- Azure DevOps and Bitbucket Server put a fixed word before the owner.
        coalesce(owner, nullif(regexp_extract(url, '://[^/]+/(?:v3/|scm/)?([^/]+)/.', 1), ''))
            as owner
    from addressed
)

select
    *,
    if(owner is null, null, lower(concat_ws('/', host, owner))) as owner_name,
    'https://' || host || '/' || owner as owner_url
from owned

with repositories as (
    select * from {{ ref('int_repositories_described') }}
),

matched as (
    select
        forks.repo,
        forks.node_id,
        forks.forked_from,
        arg_min(sources.node_id, (contains(sources.repo, '@'), sources.repo)) as indexed_id
    from repositories as forks
    left join repositories as sources
        on
            forks.repo != sources.repo
            and lower(forks.forked_from) in (
                lower(sources.repo), lower(sources.url), lower(sources.workspace_path)
            )
    -- A clone whose only remote is named `upstream` is no fork.
    where lower(forks.forked_from) != lower(coalesce(forks.url, ''))
    group by all
),

named as (
    select
        *,
        lower(if(
            forked_from like '%://%',
            split_part(forked_from, '://', 2),
            {{ base_name('forked_from') }}
        )) as source_name
    from matched
)

select
    repo,
    node_id,
    forked_from,
    source_name,
    indexed_id is not null as is_indexed,
    coalesce(indexed_id, {{ node_id("''", "'Repository'", 'null', 'source_name') }}) as source_id
from named

with documents as (
    select * from {{ ref('int_documents') }}
),

configurations as (
    select * from {{ ref('stg_files') }}
    where name = 'conf.py'
),

ancestors as (
    select
        document_id,
        repo,
        unnest({{ ancestor_paths('directory') }}) as folder
    from documents
    where type = 'Doc'
)

-- A folder sorts after those above it, so the greatest is the nearest.
select
    ancestors.document_id,
    ancestors.repo,
    coalesce(max(configurations.directory), '') as root
from ancestors
left join configurations
    on ancestors.repo = configurations.repo and ancestors.folder = configurations.directory
group by ancestors.document_id, ancestors.repo

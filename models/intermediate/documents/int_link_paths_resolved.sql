with documents as (
    select * from {{ ref('int_documents') }}
    where path is not null
),

projects as (
    select * from {{ ref('int_sphinx_projects') }}
),

targets as (
    select distinct
        document_id,
        kind,
        target
    from {{ ref('int_section_links') }}
    where kind in ('path', 'doc')
),

stems as (
    select
        *,
        regexp_replace(path, '\.[^./]*$', '') as stem
    from documents
),

-- A link names the file itself, the page that a site generator makes of it, or its folder.
addresses as (
    select
        repo,
        document_id,
        unnest([
            path,
            stem,
            stem || '.html',
            if(regexp_matches(name, '^(readme|_?index)\.', 'i'), directory, null)
        ]) as address,
        unnest([1, 2, 3, 4]) as preference,
        path
    from stems
),

-- A leading slash means the root of the site, which may be any folder above the document.
starting_points as (
    select
        targets.*,
        documents.repo,
        if(targets.kind = 'doc', projects.root, '') as usual_root,
        if(targets.target = '', documents.name, targets.target) as relative,
        unnest(if(
            starts_with(targets.target, '/'),
            {{ ancestor_paths('documents.directory') }},
            [documents.directory]
        )) as folder
    from targets
    inner join documents on targets.document_id = documents.document_id
    inner join projects on targets.document_id = projects.document_id
),

candidates as (
    select
        *,
        {{ join_path('folder', 'relative') }} as address
    from starting_points
)

select
    candidates.document_id,
    candidates.kind,
    candidates.target,
    addresses.document_id as target_document_id
from candidates
inner join addresses on candidates.repo = addresses.repo and candidates.address = addresses.address
qualify row_number() over (
    partition by candidates.document_id, candidates.kind, candidates.target
    order by
        candidates.folder = candidates.usual_root desc,
        candidates.folder desc,
        addresses.preference asc,
        addresses.path asc
) = 1

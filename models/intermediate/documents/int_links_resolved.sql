{{ config(materialized='table') }}

with links as (
    select * from {{ ref('int_section_links') }}
),

sections as (
    select * from {{ ref('int_sections') }}
),

anchors as (
    select * from {{ ref('stg_anchors') }}
    where not is_label
),

paths as (
    select * from {{ ref('int_link_paths_resolved') }}
),

labels as (
    select * from {{ ref('int_link_labels_resolved') }}
),

urls as (
    select * from {{ ref('int_link_urls_resolved') }}
),

to_documents as (
    select
        links.*,
        paths.target_document_id
    from links
    inner join paths
        on
            links.document_id = paths.document_id
            and links.kind = paths.kind
            and links.target = paths.target
    union all
    select
        links.*,
        urls.target_document_id
    from links
    inner join urls on links.target = urls.target
    where links.kind = 'url' and links.fragment is not null
),

-- A link with no anchor leads to the first heading, where the document has one.
landings as (
    select
        sections.document_id,
        anchors.name as fragment,
        sections.section_id
    from anchors
    inner join
        sections
        on anchors.blob_key = sections.blob_key and anchors.section = sections.section
    union all
    select
        document_id,
        null as fragment,
        first(section_id order by level = 0, section) as section_id
    from sections
    group by document_id
)

select
    to_documents.repo,
    to_documents.section_id,
    to_documents.line,
    to_documents.target,
    to_documents.fragment,
    landings.section_id as target_id
from to_documents
inner join landings
    on
        to_documents.target_document_id = landings.document_id
        and to_documents.fragment is not distinct from landings.fragment
union all
select
    links.repo,
    links.section_id,
    links.line,
    links.target,
    links.fragment,
    labels.target_section_id as target_id
from links
inner join labels on links.document_id = labels.document_id and links.target = labels.target
where links.kind = 'label'

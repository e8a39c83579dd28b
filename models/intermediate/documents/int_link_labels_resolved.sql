with sections as (
    select * from {{ ref('int_sections') }}
),

anchors as (
    select * from {{ ref('stg_anchors') }}
    where is_label
),

projects as (
    select * from {{ ref('int_sphinx_projects') }}
),

links as (
    select * from {{ ref('int_section_links') }}
    where kind = 'label'
),

targets as (
    select distinct
        projects.*,
        links.target
    from links
    inner join projects on links.document_id = projects.document_id
),

labels as (
    select distinct
        projects.*,
        anchors.name,
        sections.section_id
    from anchors
    inner join sections
        on anchors.blob_key = sections.blob_key and anchors.section = sections.section
    inner join projects on sections.document_id = projects.document_id
)

-- A label that two documents define is resolved only within each of them.
select
    targets.document_id,
    targets.target,
    labels.section_id as target_section_id
from targets
inner join labels
    on targets.repo = labels.repo and targets.root = labels.root and targets.target = labels.name
qualify
    labels.document_id = targets.document_id
    or count(*) over (partition by targets.document_id, targets.target) = 1

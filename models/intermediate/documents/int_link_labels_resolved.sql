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

targets as (
    select distinct
        document_id,
        target
    from {{ ref('int_section_links') }}
    where kind = 'label'
),

labels as (
    select
        projects.*,
        anchors.name,
        sections.section_id
    from anchors
    inner join
        sections
        on anchors.blob_key = sections.blob_key and anchors.section = sections.section
    inner join projects on sections.document_id = projects.document_id
)

-- A label that two documents define is resolved only within each of them.
select
    targets.document_id,
    targets.target,
    labels.section_id as target_section_id
from targets
inner join projects on targets.document_id = projects.document_id
inner join labels
    on projects.repo = labels.repo and projects.root = labels.root and targets.target = labels.name
qualify
    labels.document_id = targets.document_id
    or count(*) over (partition by targets.document_id, targets.target) = 1

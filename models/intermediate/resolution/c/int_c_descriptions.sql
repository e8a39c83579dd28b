{{ config(materialized='table', meta={'key': 'file_id'}) }}

select
    definitions.file_id,
    definitions.node_id,
    max(prototypes.doc) as doc,
    min(prototypes.visibility) as visibility
from {{ ref('int_c_prototypes') }} as links
inner join {{ ref('int_c_linkages') }} as prototypes
    on links.prototype_id = prototypes.definition_id
inner join {{ ref('int_c_linkages') }} as definitions
    on links.definition_id = definitions.definition_id
where prototypes.doc is not null or prototypes.visibility is not null
group by all

select
    entities.*,
    definitions.value_id
from {{ ref('int_entities') }} as entities
left join {{ ref('stg_code_definitions') }} as definitions
    on entities.valued_by_id = definitions.definition_id

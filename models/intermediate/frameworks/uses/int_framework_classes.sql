select distinct terms.node_id, term_values.library
from {{ ref('int_framework_terms') }} as terms
inner join {{ ref('int_framework_values') }} as term_values on terms.term_id = term_values.term_id
where terms.kind = 'value' and terms.role = 'type' and term_values.library is not null

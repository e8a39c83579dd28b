select distinct terms.file_id, terms.node_id, terms.text as name, texts.text
from {{ ref('int_framework_terms') }} as terms
inner join {{ ref('int_framework_values') }} as term_values on terms.term_id = term_values.term_id
inner join {{ ref('int_framework_texts') }} as texts on term_values.literal_id = texts.literal_id
where terms.kind = 'value'

select
    spans.node_id,
    {{ cut_text('texts', 'spans.text_start', 'spans.text_end') }} as content
from {{ ref('kb_spans') }} as spans
inner join {{ ref('kb_texts') }} as texts on spans.text_id = texts.id

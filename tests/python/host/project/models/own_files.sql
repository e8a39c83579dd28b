select * from {{ ref('python_files') }} where layer = {{ codekb.string_literal(var('inner_layer')) }}

{%- set max_steps = 12 -%}
{{ config(materialized='table', meta={
    'only_with': ['int_model_receivers'],
    'by_key': [
        'stg_code_calls', 'stg_code_expressions', 'int_paths_resolved', 'int_values_round_4',
        'stg_symbols', 'stg_code_files',
    ],
    'reach': all_by(
        'select file_id from stg_code_files
        where exists (from int_model_receivers where sender is null)',
        ['int_framework_terms', 'int_framework_values']
    ),
    'looks_up': ['int_entities'],
}) }}

-- No rule asks for these calls: their names are so common that every build would pay for them.
with recursive writes as (
    select
        file_id, callee_id, symbol, line,
        if(ends_with(name, 'delete'), 'delete', 'save') as operation
    from {{ ref('stg_code_calls') }}
    where regexp_full_match(
        name, 'a?(save|delete|create|get_or_create|update_or_create|create_user|create_superuser)'
    )
),

expressions as materialized (
    select
        expression_id, step, receiver_id, path_id,
        regexp_full_match(
            name,
            'objects|_default_manager|all|filter|exclude|order_by|using|select_for_update|'
            || '(select|prefetch)_related|a?(get|first|last|create|(get|update)_or_create)'
        ) as is_query
    from {{ ref('stg_code_expressions') }}
    where file_id in (select writes.file_id from writes)
),

-- From a method back through a manager and its queries, to the model or its instance.
chains as (
    select expressions.expression_id as callee_id, expressions.receiver_id, 0 as depth
    from expressions
    where expressions.expression_id in (select writes.callee_id from writes)
    union
    select chains.callee_id, expressions.receiver_id, chains.depth + 1 as depth
    from chains
    inner join expressions on chains.receiver_id = expressions.expression_id
    where
        chains.depth < {{ max_steps }}
        and (
            expressions.step in ('call', 'part', 'narrow')
            or expressions.is_query
        )
),

-- Django's own user is no symbol, and is known by the name that it is imported by.
written as (
    select
        chains.callee_id,
        models.node_id as model_id,
        regexp_extract(files.path, '([^/]+)/models(\.py$|/)', 1) || '.' || models.name as label
    from chains
    inner join {{ ref('int_values_round_4') }} as typed on chains.receiver_id = typed.expression_id
    inner join {{ ref('int_entities') }} as models
        on {{ without_super('typed.head_id') }} = models.entity_id
    inner join {{ ref('int_files_classified') }} as files on models.file_id = files.file_id
    union all by name
    select chains.callee_id
    from chains
    inner join expressions on chains.receiver_id = expressions.expression_id
    inner join {{ ref('int_paths_resolved') }} as paths on expressions.path_id = paths.path_id
    inner join {{ ref('int_specifiers_unlinked') }} as imports
        on paths.unlinked_key = imports.unlinked_key
    where
        imports.specifier || '.' || paths.absent_name
        in ('django.contrib.auth.models.User', 'django.contrib.auth.get_user_model')
),

models as (
    select node_id from {{ ref('int_framework_classes') }}
    where library = 'django.db.models.Model'
)

select distinct
    writes.file_id,
    coalesce(symbols.node_id, files.node_id) as node_id,
    receivers.handler_id,
    'django.' || writes.operation as rule,
    writes.line
from writes
inner join written on writes.callee_id = written.callee_id
inner join {{ ref('stg_code_files') }} as files on writes.file_id = files.file_id
inner join {{ ref('int_model_receivers') }} as receivers on writes.operation = receivers.operation
left join {{ ref('stg_symbols') }} as symbols
    on writes.file_id = symbols.file_id and writes.symbol = symbols.symbol
left join {{ ref('int_file_projects') }} as writers on writes.file_id = writers.file_id
left join {{ ref('int_file_projects') }} as listeners on receivers.file_id = listeners.file_id
where
    case
        when receivers.sender_id is not null then receivers.sender_id = written.model_id
        -- A label, the user and "any model" each mean something else in another project.
        when receivers.repo != files.repo or writers.project_ids != listeners.project_ids then false
        when written.label is null then receivers.is_for_user or receivers.sender is null
        when receivers.sender is not null then lower(receivers.sender) = lower(written.label)
        else written.model_id in (select models.node_id from models)
    end

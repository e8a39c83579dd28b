{{ config(materialized='table', meta={
    'by_key': ['stg_code_files', 'stg_code_calls', 'int_values_round_4', 'int_files_checked'],
    'reach': {
        'stg_signatures': files_with_value('target_id', '
            select function_id from changed
            union
            select type_id from int_constructors
            where coalesce(entity_id, inherited_id) in (select function_id from changed)
        '),
        'int_constructors': files_with_value('target_id', 'select type_id from changed'),
    },
}) }}

with calls as (
    select
        calls.file_id, calls.call_id, calls.callee_id, calls.line,
        coalesce(forms.keywords, []) as keywords,
        calls.arity - coalesce(len(forms.keywords), 0) as positional_count,
        coalesce(forms.may_pass_receiver, false) as may_pass_receiver
    from {{ ref('stg_code_calls') }} as calls
    semi join {{ ref('int_files_checked') }} as files
        on calls.file_id = files.file_id and 'wrong_arguments' in files.rules
    left join {{ ref('stg_call_forms') }} as forms on calls.call_id = forms.call_id
    where
        calls.name is not null and calls.arity is not null
        and not (calls.is_indirect or calls.is_implied)
        and forms.is_countable is not false
),

signatures as not materialized (
    select * from {{ ref('stg_signatures') }}
),

constructors as (
    select type_id, coalesce(entity_id, inherited_id) as function_id, inherited_id
    from {{ ref('int_constructors') }}
    anti join signatures on type_id = signatures.function_id
    where operator_id is null
),

candidates as (
    select
        calls.*,
        coalesce(constructors.function_id, callees.target_id) as function_id,
        coalesce(constructors.type_id, callees.owner_id) as owner_id,
        constructors.type_id is not null as creates,
        constructors.inherited_id is not null or callees.position > 0 as is_inherited
    from calls
    inner join {{ ref('int_values_round_4') }} as callees on calls.callee_id = callees.expression_id
    left join constructors on callees.target_id = constructors.type_id
),

compared as (
    select
        candidates.*,
        signatures.name,
        signatures.has_receiver,
        signatures.overrides_may_differ,
        {{ misfit('candidates', 'signatures') }} as fault
    from candidates
    inner join signatures on candidates.function_id = signatures.function_id
    -- Most calls are settled by their count.
    where
        len(candidates.keywords) + len(signatures.required_keywords) > 0
        or candidates.positional_count < signatures.required
        or candidates.positional_count > len(signatures.positional)
),

misfits as materialized (
    select distinct * from compared
    where fault is not null
)

select * from misfits
where call_id not in (
    select candidates.call_id
    from candidates
    anti join misfits as ruled_out
        on
            candidates.call_id = ruled_out.call_id
            and candidates.function_id = ruled_out.function_id
)

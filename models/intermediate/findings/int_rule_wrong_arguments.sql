{{ config(materialized='table', meta={
    'only_with': ['int_calls_misfit'],
    'by_key': [
        'int_calls_misfit', 'stg_code_expressions', 'int_values_round_4', 'int_files_checked',
    ],
    'reach': misfits_reach(),
    'looks_up': ['int_entities'],
}) }}

with misfits as (
    select * from {{ ref('int_calls_misfit') }}
),

signatures as not materialized (
    select * from {{ ref('stg_signatures') }}
),

ancestors as not materialized (
    select type_id, ancestor_id from {{ ref('int_ancestors') }}
),

-- `Base.run(self)` is a name or a member of a type, and passes its receiver.
through_types as (
    select callees.expression_id
    from {{ ref('stg_code_expressions') }} as callees
    left join {{ ref('int_values_round_4') }} as receivers
        on callees.receiver_id = receivers.expression_id
    where
        callees.expression_id in (select misfits.callee_id from misfits)
        and (
            callees.step = 'name'
            or receivers.target_id = receivers.head_id
            or {{ is_class('receivers.term') }}
        )
),

calls as (
    select
        * replace (may_pass_receiver or callee_id in (from through_types) as may_pass_receiver)
    from misfits
),

-- The receiver may be of a subtype, whose own method may take other arguments.
reached as (
    select call_id, function_id from calls
    union
    select calls.call_id, members.entity_id as function_id
    from calls
    inner join ancestors on calls.owner_id = ancestors.ancestor_id
    inner join {{ ref('int_own_members') }} as members
        on ancestors.type_id = members.owner_id and string_split(calls.name, '.')[-1] = members.name
    where calls.overrides_may_differ
),

excused as (
    select calls.call_id
    from calls
    inner join reached on calls.call_id = reached.call_id
    left join signatures on reached.function_id = signatures.function_id
    where signatures.function_id is null or {{ misfit('calls', 'signatures') }} is null
    union
    -- A base may decide how its subtypes are created.
    select calls.call_id
    from calls
    inner join ancestors on calls.owner_id = ancestors.type_id
    inner join signatures on ancestors.ancestor_id = signatures.function_id
    where calls.creates
),

-- A base that is not in the graph may have an overload, or come before the one that is.
judged as (
    select
        calls.*,
        calls.owner_id in (select type_id from {{ ref('int_types_open') }})
        and (calls.is_inherited or (functions.is_overloadable and not calls.creates)) as is_doubtful
    from calls
    inner join {{ ref('int_entities') }} as functions on calls.function_id = functions.entity_id
    where calls.call_id not in (select excused.call_id from excused)
)

select
    files.file_id,
    files.repo,
    files.path,
    judged.line,
    'wrong_arguments' as rule,
    if(bool_or(judged.is_doubtful), 'warning', 'error') as severity,
    format(
        '`{}` is called with {}. Correct the call, or its parameters.',
        min(judged.name),
        if(count(distinct judged.fault) = 1, min(judged.fault), 'arguments that no overload takes')
    ) as message
from judged
inner join {{ ref('int_files_checked') }} as files on judged.file_id = files.file_id
group by files.file_id, files.repo, files.path, judged.line, judged.call_id

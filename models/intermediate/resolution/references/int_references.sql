{{ config(materialized='table', meta={
    'by_key': [
        'stg_files', 'stg_symbols', 'stg_code_files', 'stg_code_calls', 'int_calls_resolved',
        'int_values_round_4', 'int_inactive_lines', 'int_extensions_out_of_scope',
        'int_assumed_values',
    ],
    'reach': references_reach(),
}) }}

with calls as (
    select * from {{ ref('stg_code_calls') }}
    where name is not null
),

prototypes as (
    {{ given_rows('prototypes') }}
),

mentions as (
    select * from {{ ref('stg_code_mentions') }}
),

call_targets as (
    select * from {{ ref('int_calls_resolved') }}
),

entities as (
    select * from {{ ref('int_entities') }}
),

mentioned as (
    select * from {{ ref('int_mention_targets') }}
),

linked_calls as (
    select call_targets.call_id
    from call_targets
    semi join calls on call_targets.call_id = calls.call_id and calls.is_implied
    inner join entities on call_targets.target_id = entities.entity_id
    group by call_targets.call_id
    having bool_and(entities.node_id is not null and not call_targets.is_ambiguous)
),

found as (
    select
        calls.file_id, calls.symbol, calls.line, calls.name,
        calls.callee_id as expression_id,
        calls.is_operator is not true as is_call,
        call_targets.target_id,
        call_targets.is_ambiguous
    from calls
    left join call_targets on calls.call_id = call_targets.call_id
    where
        calls.is_indirect is not true
        and (calls.is_implied is not true or calls.call_id in (from linked_calls))
    union all
    -- These name no expression, since the callee's own tells nothing of why it holds no function.
    select
        calls.file_id, calls.symbol, calls.line, calls.name,
        null as expression_id,
        indirect.is_call,
        indirect.target_id,
        false as is_ambiguous
    from calls
    inner join {{ ref('int_indirect_targets') }} as indirect on calls.call_id = indirect.call_id
    union all
    -- Whoever creates an object also uses its type.
    select
        calls.file_id, calls.symbol, calls.line, calls.name, calls.callee_id,
        false as is_call,
        call_targets.created_id,
        false as is_ambiguous
    from calls
    inner join call_targets on calls.call_id = call_targets.call_id
    where call_targets.created_id is not null and not call_targets.is_ambiguous
    union all
    select
        mentions.file_id,
        mentions.symbol,
        mentions.line,
        mentions.name,
        mentions.expression_id,
        false as is_call,
        mentioned.target_id, mentioned.is_ambiguous
    from mentions
    left join mentioned
        on
            mentions.expression_id = mentioned.expression_id
            and mentions.expected_id is not distinct from mentioned.expected_id
),

-- Names are bound as in the default build. In code that this build leaves out, a name that another
-- build defines anew may mean either definition.
of_other_builds as (
    select distinct found.expression_id, found.line
    from found
    semi join {{ ref('int_default_build_variants') }} as variants
        on found.target_id = variants.entity_id
    inner join {{ ref('int_inactive_lines') }} as inactive
        on
            found.file_id = inactive.file_id
            and found.line between inactive.first_line and inactive.last_line
),

-- A framework may know which of a member's declarations a place means. Where the resolver found
-- none, the receiver's type may be assumed, and `basis` says on what grounds.
-- A prototype means its definitions, and nothing where the repository has none.
sites as (
    select
        found.* replace (
            case
                when given.expression_id is not null then given.bound_id
                when prototypes.prototype_id is not null then prototypes.definition_id
                else found.target_id
            end as target_id,
            found.is_ambiguous
            or {{ ambiguous_id() }} in (found.target_id, prototypes.definition_id)
            or of_other_builds.line is not null as is_ambiguous
        ),
        given.basis
    from found
    left join {{ ref('int_given_targets') }} as given
        on
            found.expression_id = given.expression_id
            and found.target_id is not distinct from given.target_id
    left join prototypes
        on found.target_id = prototypes.prototype_id
    left join of_other_builds
        on found.expression_id = of_other_builds.expression_id and found.line = of_other_builds.line
)

select
    sites.file_id,
    sites.line,
    sites.name,
    sites.expression_id,
    -- Code that lies in no symbol belongs to its file.
    coalesce(symbols.node_id, files.node_id) as src_id,
    sites.target_id,
    sites.basis,
    if(sites.is_ambiguous, null, entities.node_id) as dst_id,
    coalesce(sites.is_ambiguous, false) as is_ambiguous,
    case
        -- To call a variable only reads it. To name a module makes no edge, since the import has
        -- one.
        when sites.is_call and coalesce(entities.role, '') != 'value' then 'CALLS'
        when entities.role = 'type' or entities.kind = 'constant' then 'USES'
        when coalesce(entities.role, '') != 'module' then 'REFERENCES'
    end as type
from sites
inner join {{ ref('stg_files') }} as files on sites.file_id = files.file_id
left join {{ ref('stg_symbols') }} as symbols
    on sites.file_id = symbols.file_id and sites.symbol = symbols.symbol
left join entities on sites.target_id = entities.entity_id

{#
    Type narrowing. After `if isinstance(x, Card)`, the step that stands for `x` keeps only those
    types of its union that pass the test. The columns are those of `take_step`.
#}
{% macro narrow(receivers) -%}
    select
        expression_id,
        {{ without_member() }},
        term[1].entity_id as head_id,
        term
    from (
        select
            expression_id,
            unnest(coalesce(
                list(term) filter (where passes), list(term) filter (where is_fallback)
            )) as term
        from (
            select
                tests.expression_id,
                if(
                    alternatives.alternative_id is null,
                    receivers.term,
                    list_prepend(
                        {{ head_part('alternatives.alternative_id') }},
                        list_filter(
                            {{ substitute('alternatives.arguments', 'receivers.term') }},
                            lambda _part: _part.entity_id is not null
                        )
                    )
                ) as term,
                {{ passes_test() }} as passes,
                -- A value may be more than its type says, so these tests never rule out all types.
                tests.kind in ('has', 'guard')
                and coalesce(alternatives.alternative_id, receivers.head_id)
                not in tests.supertype_ids as is_fallback
            from {{ receivers }} as receivers
            inner join {{ ref('int_narrowings') }} as tests
                on receivers.expression_id = tests.receiver_id
            left join {{ ref('int_union_alternatives') }} as alternatives
                on receivers.head_id = alternatives.type_id
            left join {{ ref('int_type_tags') }} as tags
                on
                    coalesce(alternatives.alternative_id, receivers.head_id) = tags.type_id
                    and tests.tag_key = tags.tag_key
            where receivers.head_id is not null
        )
        group by expression_id
    )
{%- endmacro %}


{# A test on a member is keyed by the member's name. All tests for a type share this key. #}
{% macro type_test_key() -%}0{%- endmacro %}


{# `holds` says whether the test was true on the way here. A type stays if it can give that. #}
{% macro passes_test() -%}
    case
        -- `"name" in x`. An optional member may be there or not, so it passes both ways.
        when tests.kind = 'has'
            then if(tests.holds, tags.type_id is not null, tags.is_optional is not false)
        -- `x.kind === "card"`. A member that has no literal type can equal anything.
        when tests.kind = 'equals' and tests.holds
            then coalesce(list_has_any(tags.tags, tests.tags), true)
        when tests.kind = 'equals' then not coalesce(list_has_all(tests.tags, tags.tags), false)
        -- The function that was called is no type guard.
        when tests.tags is null then true
        -- `isinstance`, or a type guard.
        else coalesce(list_has_any(tags.tags, tests.tags), false) = tests.holds
    end
{%- endmacro %}

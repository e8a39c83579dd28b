{#
    A walk from a change to the code that may run it keeps two things beside a node's `id`:

        by_dispatch   The node is only overridden by one that is affected, so the walk goes on to
                      its callers, and does not list it.
        class_id      The node is affected only for objects of this class, which has `heirs`
                      subclasses. That lasts while the callers pass on `self`.
#}

{% macro any_class() -%}
    '00000000-0000-0000-0000-000000000000'::uuid
{%- endmacro %}


{# Each link that can be taken from a row of `walk`. It needs `links` and `related` too. #}
{% macro next_steps(columns) -%}
    select
        (links.via not in ('declares', 'dispatch'))::integer as length,
        {{ columns }},
        walk.id,
        walk.by_dispatch,
        links.via,
        links.receiver,
        links.to_id,
        links.via = 'dispatch' or (links.via = 'declares' and walk.by_dispatch) as to_by_dispatch,
        links.via in ('dispatch', 'declares') or links.receiver in ('self', 'super') as keeps_object,
        -- The object is of both classes, and the one with fewer heirs says more.
        keeps_object
        and coalesce(links.heirs < walk.heirs, links.via = 'dispatch' and links.heirs is not null)
            as is_narrower,
        case
            when is_narrower then links.class_id
            when keeps_object then walk.class_id
            else {{ any_class() }}
        end as to_class_id,
        case when is_narrower then links.heirs when keeps_object then walk.heirs end as to_heirs
    from ({{ as_hash_build_side('walk') }}) as walk
    inner join links on walk.id = links.from_id
    left join related on links.class_id = related.class_id and walk.class_id = related.other_id
    where
        (links.via = 'dispatch' or links.heirs is null or walk.heirs is null or related.heirs > 0)
        -- A test is linked to the very hooks that run for it.
        and not (walk.by_dispatch and links.via in (
            'uses', 'uses_fixture', 'extends', 'implements', 'overrides', 'imports'
        ))
{%- endmacro %}


{# Whether a row of the walk already says all that a step to the same node would. #}
{% macro covers(seen, step) -%}
    {{ seen }}.class_id in ({{ step }}.to_class_id, {{ any_class() }})
    and (
        {{ seen }}.by_dispatch = {{ step }}.to_by_dispatch
        -- The overridden method's own `super` leads away from the override.
        or ({{ seen }}.by_dispatch and {{ step }}.by_dispatch and {{ step }}.receiver = 'super')
    )
{%- endmacro %}

{% macro included_containers(resolved_paths, condition='true', with_assigning=false) -%}
    with recursive direct as materialized (
        select
            inclusions.container_id,
            coalesce(inclusions.included_id, resolved.entity_id) as included_id,
            inclusions.is_continuation
        from {{ ref('int_inclusions') }} as inclusions
        left join (select * from {{ resolved_paths }} where outcome = 'found') as resolved
            on inclusions.path_id = resolved.path_id
        where
            {{ condition }} and coalesce(inclusions.included_id, resolved.entity_id) is not null
            {% if not with_assigning -%}
            -- What such an import gives is in `int_star_bindings`.
            and inclusions.is_assigning is not true
            {%- endif %}
    ),

    -- Each pair is kept once, when first reached, which also ends cycles.
    reached {{ using_key('container_id, included_id') }} as (
        select container_id, included_id, 1 as depth, bool_or(is_continuation) as is_continuation
        from direct
        group by container_id, included_id
        union
        select distinct reached.container_id, direct.included_id, reached.depth + 1 as depth, false
        from reached
        inner join direct on reached.included_id = direct.container_id
        anti join recurring.reached as known
            on reached.container_id = known.container_id and direct.included_id = known.included_id
    )

    select * from reached
    where container_id != included_id
{%- endmacro %}


{% macro search_order(resolved_paths) -%}
    with chains as (
        select * from {{ ref('int_scope_chains') }}
    ),

    included as materialized (
        {{ included_containers(resolved_paths) }}
    )

    -- A bare name is sought in each scope around it, then in what that scope includes.
    select start_id, true as is_lexical, container_id, holder_id, distance, false as is_imported
    from chains
    union all
    select
        chains.start_id,
        true,
        included.included_id,
        chains.holder_id,
        chains.distance + 2 * included.depth,
        not included.is_continuation
    from chains
    inner join included on chains.container_id = included.container_id
    union all
    -- A name after a dot is sought in what stands before the dot, then in what that includes.
    select distinct container_id, false, container_id, null, 0, false
    from {{ ref('int_bindings_used') }}
    union all
    select container_id, false, included_id, null, depth, not is_continuation from included
{%- endmacro %}

{# C3 linearisation, which is Python's method resolution order. #}
{% macro c3_orders(ancestors, bases, max_depth) -%}
    -- C3 differs from a depth-first search only where two bases share an ancestor.
    with recursive diamonds as (
        select distinct bases.type_id
        from (from {{ bases }} qualify count(*) over (partition by type_id) > 1) as bases
        inner join {{ ancestors }} as above on bases.base_id = above.type_id
        group by bases.type_id, above.ancestor_id
        having count(*) > 1
    ),

    -- The direct bases of those types and of their subtypes. No other order needs merging.
    direct as materialized (
        select type_id, base_id, position from {{ bases }}
        where type_id in (
            select type_id from diamonds
            union all
            select type_id from {{ ancestors }} where ancestor_id in (select type_id from diamonds)
        )
    ),

    -- A type's order is merged again whenever that of one of its bases has changed.
    orders {{ using_key('type_id') }} as (
        select type_id, list(ancestor_id order by position) as ids, 0 as pass
        from {{ ancestors }}
        where type_id in (select unnest([type_id, base_id]) from direct)
        group by type_id
        union all
        select type_id, {{ c3_merge('lists', 'len(old_ids)') }} as merged, pass
        from (
            select
                direct.type_id,
                any_value(own.ids) as old_ids,
                max(changed.pass) + 1 as pass,
                list_append(
                    list(list_prepend(direct.base_id, inherited.ids) order by direct.position),
                    list(direct.base_id order by direct.position)
                ) as lists
            from direct
            inner join recurring.orders as own on direct.type_id = own.type_id
            left join recurring.orders as inherited on direct.base_id = inherited.type_id
            left join orders as changed on direct.base_id = changed.type_id
            group by direct.type_id
        )
        -- A merge that fails or that changes nothing gives no row, which ends the recursion.
        where pass <= {{ max_depth }} and list_count(merged) = len(old_ids) and merged != old_ids
    )

    select type_id, ids from orders
{%- endmacro %}

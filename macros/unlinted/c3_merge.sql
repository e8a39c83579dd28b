{# Each step takes the first head of what is left of the lists that is in none of their tails. #}
{% macro c3_merge(lists, length) -%}
    list_reduce(
        list_transform(range({{ length }} + 1), lambda _n: []::bigint[]),
        lambda _taken, _step: _taken || list_transform(
            [list_transform(
                {{ lists }}, lambda _ids: list_filter(_ids, lambda _id: _id not in _taken)
            )],
            lambda _left: list_filter(
                list_transform(_left, lambda _ids: _ids[1]),
                lambda _head: _head not in flatten(list_transform(_left, lambda _ids: _ids[2:]))
            )[1]
        )
    )
{%- endmacro %}

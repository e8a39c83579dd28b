select
    file_id,
    src_id,
    dst_id,
    type,
    if(
        count(basis) = count(*),
        json_object('lines', list_sort(list(distinct line)), 'receiver', min(basis)),
        json_object('lines', list_sort(list(distinct line)))
    ) as attrs
from {{ ref('int_references') }}
-- Recursion is a call. A class that names itself says nothing.
where dst_id is not null and (type = 'CALLS' or (type is not null and src_id != dst_id))
group by file_id, src_id, dst_id, type

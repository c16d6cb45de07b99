-- Each rank's time in collectives. A rank that the others wait for has the least.
SELECT collective.name, process_group, rank, count(*) AS calls, sum(collective.bytes) AS bytes,
       sum(duration_ns) AS total_ns, min(slice_id) AS slice_id
FROM collective JOIN slice ON slice.id = slice_id
GROUP BY collective.name, process_group, rank
ORDER BY collective.name, process_group, total_ns

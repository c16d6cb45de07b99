-- The operators whose kernels the device waited for longest, because the host was late.
SELECT operator, count(*) AS gaps, sum(gap.duration_ns) AS idle_ns,
       max(gap.duration_ns) AS longest_ns, slice_id
FROM gap JOIN slice ON slice.id = gap.slice_id
WHERE cause IN ('host', 'sync')
GROUP BY operator
ORDER BY idle_ns DESC
LIMIT 20

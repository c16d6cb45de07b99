-- Why each device was idle.
SELECT device, cause, sum(duration_ns) AS total_ns, max(duration_ns) AS longest_ns, slice_id
FROM gap
GROUP BY device, cause
ORDER BY device, total_ns DESC

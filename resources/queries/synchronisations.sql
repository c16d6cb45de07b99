-- Where the host waits for the device.
SELECT operator, module, name, count(*) AS calls, sum(duration_ns) AS total_ns,
       max(duration_ns) AS longest_ns, id
FROM slice
WHERE role = 'runtime' AND name LIKE '%Synchronize%'
GROUP BY operator, module, name
ORDER BY total_ns DESC
LIMIT 20

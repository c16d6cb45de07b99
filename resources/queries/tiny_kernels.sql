-- The operators whose kernels are shorter than their launches, and so are worth fusing.
SELECT kernel.operator, count(*) AS kernels, sum(kernel.duration_ns) AS kernels_ns,
       sum(launch.duration_ns) AS launches_ns, min(kernel.id) AS id
FROM slice AS kernel JOIN slice AS launch ON launch.id = kernel.launch_id
WHERE kernel.role = 'compute' AND kernel.duration_ns < launch.duration_ns
  AND launch.name NOT LIKE '%Graph%'
GROUP BY kernel.operator
ORDER BY kernels DESC
LIMIT 20

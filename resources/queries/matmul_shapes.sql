-- Matrix products by the shapes of their inputs. PyTorch must have recorded shapes.
SELECT work.operator, json_extract(nullif(call.args, ''), '$."Input Dims"') AS dims,
       count(DISTINCT call.id) AS calls, sum(work.self_ns) AS total_ns,
       round(sum(work.flops) / sum(work.self_ns) / 1e3, 1) AS tflops_per_second, min(work.id) AS id
FROM slice AS work JOIN slice AS call ON call.id = work.operator_id
WHERE work.class = 'gemm'
GROUP BY work.operator, dims
ORDER BY total_ns DESC
LIMIT 20

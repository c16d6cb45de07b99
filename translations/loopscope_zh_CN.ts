<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Demos</name>
    <message>
        <source>An ONNX model. Next tries each of its nodes on each backend, and runs the fastest.</source>
        <translation>这是一个 ONNX 模型。点击“下一步”，将在各后端上试跑每个节点，并用最快的运行。</translation>
    </message>
    <message>
        <source>Nodes are grouped by their name scopes.</source>
        <translation>节点按名称作用域分组。</translation>
    </message>
    <message>
        <source>Every result is checked against generated code, and copies between layouts count.</source>
        <translation>每个结果都会与生成代码比对，布局之间的拷贝也计入耗时。</translation>
    </message>
    <message>
        <source>The time of each node on each backend.</source>
        <translation>各节点在各后端上的耗时。</translation>
    </message>
    <message>
        <source>A profile from ONNX Runtime, perhaps from another device, lands on the model&apos;s tree.</source>
        <translation>ONNX Runtime 的 Profile（可来自其他设备）会叠加到模型的树上。</translation>
    </message>
    <message>
        <source>Its nodes: matched, fused or its own.</source>
        <translation>其中的节点：已匹配、已融合或 Profile 独有。</translation>
    </message>
    <message>
        <source>This run on two threads is now the baseline (B). Next runs the network on one.</source>
        <translation>这次双线程运行已设为基线（B）。点击“下一步”，将用单线程运行该网络。</translation>
    </message>
    <message>
        <source>First come the settings that differ, and then the loops that changed, largest first.</source>
        <translation>先列出不同的设置，再按变化从大到小列出循环。</translation>
    </message>
    <message>
        <source>The rows add up to the change of a step.</source>
        <translation>各行相加即为一个 Step 的变化。</translation>
    </message>
    <message>
        <source>The flame graph shows the same: orange is slower, and blue is faster.</source>
        <translation>火焰图展示同样的内容：橙色表示变慢，蓝色表示变快。</translation>
    </message>
    <message>
        <source>A trace opens on its overview.</source>
        <translation>打开 Trace 后首先显示概览。</translation>
    </message>
    <message>
        <source>The time of each step, and what costs most.</source>
        <translation>各 Step 的耗时及主要开销。</translation>
    </message>
    <message>
        <source>The search (/) covers the whole trace. The tail of the histogram leads to the slowest call.</source>
        <translation>搜索（/）覆盖整个 Trace。从直方图的尾部可找到最慢的调用。</translation>
    </message>
    <message>
        <source>A click on a bar sets its call against a median one.</source>
        <translation>点击柱条，可将其调用与中位调用对比。</translation>
    </message>
    <message>
        <source>R selects the range of a slice, and the summary follows it. N adds a note that is kept.</source>
        <translation>按 R 选中切片的范围，汇总随之更新。按 N 添加备注并保留。</translation>
    </message>
    <message>
        <source>Opening a program runs nothing. Next runs it 30 times, as F5 would.</source>
        <translation>打开程序不会运行任何内容。点击“下一步”将运行 30 次，效果同 F5。</translation>
    </message>
    <message>
        <source>The functions, calls and loops that the builder recorded.</source>
        <translation>构建器记录的函数、调用和循环。</translation>
    </message>
    <message>
        <source>A slice, its call and its line are one selection. Click on any of them.</source>
        <translation>切片、对应的调用和代码行会联动选中。点击任意一个试试。</translation>
    </message>
    <message>
        <source>One step of the run, with a slice for each call.</source>
        <translation>本次运行的一个 Step，每次调用对应一个切片。</translation>
    </message>
    <message>
        <source>H selects the loop with the most time, and again the next.</source>
        <translation>按 H 选中最耗时的循环，再按则选中下一个。</translation>
    </message>
    <message>
        <source>Each loop has its share, from samples of the machine code.</source>
        <translation>每个循环都有耗时占比，来自对机器码的采样。</translation>
    </message>
    <message>
        <source>C puts the source beside its lowered IR, LLVM IR and assembly. One loop is lit in all four.</source>
        <translation>按 C 将源码与 Lowered IR、LLVM IR 和汇编并排显示。同一循环在四处同时高亮。</translation>
    </message>
    <message>
        <source>This small C program was sampled as it is. File &gt; Record a Program does that for any command.</source>
        <translation>这个小型 C 程序未经改动就被采样。“文件 &gt; 录制程序”可对任何命令这样做。</translation>
    </message>
    <message>
        <source>Its loops were found in its machine code. The hottest one walks down the columns of a matrix.</source>
        <translation>它的循环是从机器码中找到的。最热的循环沿矩阵的列访问。</translation>
    </message>
    <message>
        <source>One selection joins the loop, its source, its instructions and the timeline.</source>
        <translation>一次选择即可关联循环、源码、指令和时间线。</translation>
    </message>
    <message>
        <source>The time in expf is charged to the loop that calls it.</source>
        <translation>expf 中的时间计入调用它的循环。</translation>
    </message>
    <message>
        <source>Two loops were swapped, and the program was rebuilt. Record Again compares loop by loop.</source>
        <translation>交换了两个循环并重新构建了程序。“再次录制”会逐个循环比较。</translation>
    </message>
    <message>
        <source>A matmul as a textbook writes it. The gutter shows where the time went.</source>
        <translation>教科书写法的矩阵乘法。边栏显示时间花在了哪里。</translation>
    </message>
    <message>
        <source>Try swapped the loops, proved that legal, and measured it. The file is unchanged.</source>
        <translation>“试用”交换了循环，证明其合法，并完成了测量。文件没有改动。</translation>
    </message>
    <message>
        <source>Undo takes it back. Tune searches for the best steps, here for five seconds.</source>
        <translation>“撤销”可将其还原。“调优”会搜索最佳步骤，这里搜索五秒。</translation>
    </message>
    <message>
        <source>A tile of C now stays in registers. Apply would write these loops into your file.</source>
        <translation>现在 C 的一个分块留在寄存器中。“应用”会把这些循环写入你的文件。</translation>
    </message>
    <message>
        <source>Naive, reordered and tiled: each does more work for every byte that it moves.</source>
        <translation>朴素、重排和分块：每搬运一个字节所做的计算依次增多。</translation>
    </message>
    <message>
        <source>Why the hot loop is slow.</source>
        <translation>热点循环慢的原因。</translation>
    </message>
</context>
<context>
    <name>Engine</name>
    <message>
        <source>Analyses what happens after this time from the start, such as 1.5ms.</source>
        <translation>分析从起点算起该时刻（如 1.5ms）之后的部分。</translation>
    </message>
    <message>
        <source>Analyses what happens before this time from the start.</source>
        <translation>分析从起点算起该时刻之前的部分。</translation>
    </message>
    <message>
        <source>Counts the kernels whose names match as communication. May be repeated.</source>
        <translation>将名称匹配的 Kernel 计为通信。可重复指定。</translation>
    </message>
    <message>
        <source>The name, or its beginning, of the slices that mark steps.</source>
        <translation>标记 Step 的切片名称或其前缀。</translation>
    </message>
    <message>
        <source>Leaves out the first N steps. Default: those that stand out.</source>
        <translation>排除前 N 个 Step。默认：排除明显偏慢的。</translation>
    </message>
    <message>
        <source>Averages the steps of one phase, such as prefill or decode. Default: the one with most time.</source>
        <translation>只对某一阶段（如 prefill 或 decode）的 Step 求平均。默认：耗时最多的阶段。</translation>
    </message>
    <message>
        <source>The length of a list. Default: %1.</source>
        <translation>列表长度。默认：%1。</translation>
    </message>
    <message>
        <source>Traces, saved runs, or folders of them.</source>
        <translation>Trace、运行记录或其所在文件夹。</translation>
    </message>
    <message>
        <source>Loopscope shows where the time of a tensor program goes.

Usage:
  loopscope [FILE...]       opens traces, a folder of them, a saved run, TVMScript or ONNX
  loopscope COMMAND ...     needs no display; see loopscope COMMAND --help
  loopscope --help | --version

Commands:</source>
        <translation>Loopscope 展示张量程序的时间花在哪里。

用法：
  loopscope [FILE...]       打开 Trace、Trace 文件夹、运行记录、TVMScript 或 ONNX
  loopscope COMMAND ...     无需显示器；参见 loopscope COMMAND --help
  loopscope --help | --version

命令：</translation>
    </message>
    <message>
        <source>
Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 the run crashed or timed out.</source>
        <translation>
退出码：0 完成，1 检查未通过，2 用法或输入有误，3 运行崩溃或超时。</translation>
    </message>
    <message>
        <source>Exits 1 if the median or the mean step grew by more, unless that is within noise, and 2 if the two are not comparable.</source>
        <translation>Step 的中位数或均值增幅超过该值且不在噪声范围内时退出码为 1；两者不可比时为 2。</translation>
    </message>
    <message>
        <source>Keeps what happens after this time from the start, such as 1.5ms.</source>
        <translation>保留此时刻（从起点算起）之后的事件，如 1.5ms。</translation>
    </message>
    <message>
        <source>Keeps what happens before this time from the start.</source>
        <translation>保留此时刻（从起点算起）之前的事件。</translation>
    </message>
    <message>
        <source>Keeps the tracks with TEXT in their name or their process&apos;s. May be repeated.</source>
        <translation>保留名称或进程名含 TEXT 的轨道。可多次指定。</translation>
    </message>
    <message>
        <source>Moves one file, given by name or rank, in time. May be repeated.</source>
        <translation>对按名称或 Rank 指定的文件做时间偏移。可多次指定。</translation>
    </message>
    <message>
        <source>Leaves out host names, user paths and environment variables.</source>
        <translation>去除主机名、用户路径和环境变量。</translation>
    </message>
    <message>
        <source>reports without start times were left out: export them on their own</source>
        <translation>已略过没有开始时间的报告：请单独导出</translation>
    </message>
    <message>
        <source>Also lists nested builds, and passes that changed nothing.</source>
        <translation>同时列出嵌套构建和没有改动的 Pass。</translation>
    </message>
    <message>
        <source>Prints the changes of the first pass with this in its name.</source>
        <translation>输出名称中含有此文本的第一个 Pass 的改动。</translation>
    </message>
    <message>
        <source>A folder that TVM&apos;s DumpIR wrote.</source>
        <translation>TVM 的 DumpIR 写出的文件夹。</translation>
    </message>
    <message>
        <source>The function to run. Default: main, or the only one.</source>
        <translation>要运行的函数。默认：main 或唯一的函数。</translation>
    </message>
    <message>
        <source>Threads for parallel loops. Default: one for each processor, within a container&apos;s CPU quota.</source>
        <translation>并行循环的线程数。默认：在容器的 CPU 配额内，每个处理器一个。</translation>
    </message>
    <message>
        <source>Timed repeats. Default: until there are enough samples.</source>
        <translation>计时的重复次数。默认：直到样本足够。</translation>
    </message>
    <message>
        <source>The seed of made-up inputs. Default: 0.</source>
        <translation>生成输入所用的随机种子。默认：0。</translation>
    </message>
    <message>
        <source>Waits for the backend after each call.</source>
        <translation>每次调用后等待后端完成。</translation>
    </message>
    <message>
        <source>Replays the launches on a GPU as a graph.</source>
        <translation>将 GPU 上的 Kernel 启动以 Graph 方式重放。</translation>
    </message>
    <message>
        <source>Empties the caches before each run.</source>
        <translation>每次运行前清空缓存。</translation>
    </message>
    <message>
        <source>Keeps each thread on one processor.</source>
        <translation>将每个线程绑定到一个处理器。</translation>
    </message>
    <message>
        <source>How loops are sampled. Default: auto, which prefers perf events.</source>
        <translation>循环的采样方式。默认：auto，优先使用 perf 事件。</translation>
    </message>
    <message>
        <source>Gives each loop&apos;s change against a saved run.</source>
        <translation>给出各循环相对某个运行记录的变化。</translation>
    </message>
    <message>
        <source>Gives a symbolic size its value. May be repeated.</source>
        <translation>为符号维度赋值。可多次指定。</translation>
    </message>
    <message>
        <source>Reads a parameter from a .npy, .npz or ONNX .pb file. May be repeated. Without a name, it reads all the arrays of an .npz file.</source>
        <translation>从 .npy、.npz 或 ONNX .pb 文件读取参数。可重复使用。不给名称时，读取 .npz 文件中的所有数组。</translation>
    </message>
    <message>
        <source>Writes the results to DIR/0.npy, 1.npy, ...</source>
        <translation>将结果写入 DIR/0.npy、1.npy……</translation>
    </message>
    <message>
        <source>Compares the results with your own, in DIR/0.npy, expected_0.npy, output_0.pb or NAME.npy, and so on.</source>
        <translation>将结果与你自己的结果比较，后者位于 DIR/0.npy、expected_0.npy、output_0.pb 或 NAME.npy 等文件中。</translation>
    </message>
    <message>
        <source>Ends the run after S seconds. Default: after %1 s without progress.</source>
        <translation>S 秒后终止运行。默认：%1 秒无进展后终止。</translation>
    </message>
    <message>
        <source>Saves the run.</source>
        <translation>保存运行记录。</translation>
    </message>
    <message>
        <source>A TVMScript file, or an ONNX model.</source>
        <translation>TVMScript 文件或 ONNX 模型。</translation>
    </message>
    <message>
        <source>note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>the check failed: the results %1. A race, or reading memory before it is written, can cause this</source>
        <translation>检查未通过：结果%1。可能是数据竞争，或读取了尚未写入的内存</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>Prints this help.</source>
        <translation>显示此帮助。</translation>
    </message>
    <message>
        <source>Prints the version.</source>
        <translation>显示版本。</translation>
    </message>
    <message>
        <source>Usage: loopscope %1 [options] %2</source>
        <translation>用法：loopscope %1 [选项] %2</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Prints Markdown.</source>
        <translation>输出 Markdown。</translation>
    </message>
    <message>
        <source>Prints JSON.</source>
        <translation>输出 JSON。</translation>
    </message>
    <message>
        <source>Gives only the N largest rows.</source>
        <translation>只给出最大的 N 行。</translation>
    </message>
    <message>
        <source>What makes a row. Default: name.</source>
        <translation>分组方式。默认：name。</translation>
    </message>
    <message>
        <source>Adds p50, p99 and the GPU time that each row launched.</source>
        <translation>增加 p50、p99 及各行启动的 GPU 任务耗时。</translation>
    </message>
    <message>
        <source>Starts from where the time is spent, and goes out to the callers.</source>
        <translation>从耗时所在处出发，向外追溯到调用方。</translation>
    </message>
    <message>
        <source>Divides the host&apos;s time. Default: the GPU&apos;s, if there is one.</source>
        <translation>分解主机时间。默认：有 GPU 时分解 GPU 时间。</translation>
    </message>
    <message>
        <source>Gives the time under names that contain TEXT.</source>
        <translation>给出名称含 TEXT 的各项之下的耗时。</translation>
    </message>
    <message>
        <source>Leaves out what has less. Default: 1, or 0 with --json.</source>
        <translation>略过占比低于此值的项。默认：1，使用 --json 时为 0。</translation>
    </message>
    <message>
        <source>Prints a program&apos;s frame tree, and what blocks its run.</source>
        <translation>输出程序的帧树及阻碍运行的问题。</translation>
    </message>
    <message>
        <source>Lists what each pass changed in a folder of TVM&apos;s dumps.</source>
        <translation>列出 TVM 转储文件夹中每个 Pass 的改动。</translation>
    </message>
    <message>
        <source>Runs a program and times each call.</source>
        <translation>运行程序并为每次调用计时。</translation>
    </message>
    <message>
        <source>Totals the slices of traces and saved runs.</source>
        <translation>汇总 Trace 和运行记录中的切片。</translation>
    </message>
    <message>
        <source>Says where a step&apos;s time goes, and what costs most.</source>
        <translation>分析 Step 的耗时分布及主要开销。</translation>
    </message>
    <message>
        <source>Lists the steps, each split into compute, copy, communication and idle.</source>
        <translation>列出各 Step，并按计算、拷贝、通信和空闲拆分。</translation>
    </message>
    <message>
        <source>Says how busy each GPU is, and why it waits.</source>
        <translation>分析各 GPU 的忙碌程度及等待原因。</translation>
    </message>
    <message>
        <source>Prints the tree of a flame graph.</source>
        <translation>以树形输出火焰图。</translation>
    </message>
    <message>
        <source>Gives the peak of memory, and what was alive at it.</source>
        <translation>给出内存峰值及当时存活的内存块。</translation>
    </message>
    <message>
        <source>Finds the rank that the others wait for.</source>
        <translation>找出让其他 Rank 等待的 Rank。</translation>
    </message>
    <message>
        <source>Says what changed between two traces or runs.</source>
        <translation>分析两个 Trace 或两次运行之间的变化。</translation>
    </message>
    <message>
        <source>Writes traces as Chrome JSON, CSV or SQLite.</source>
        <translation>将 Trace 导出为 Chrome JSON、CSV 或 SQLite。</translation>
    </message>
    <message>
        <source>Draws the window for a file, without a display.</source>
        <translation>绘制打开文件后的窗口，无需显示器。</translation>
    </message>
    <message>
        <source>Drives the window from a script, without a display.</source>
        <translation>用脚本驱动窗口，无需显示器。</translation>
    </message>
    <message>
        <source>Lists the backends, and why any cannot be used.</source>
        <translation>列出各后端及不可用的原因。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>reading the program</source>
        <translation>读取程序</translation>
    </message>
    <message>
        <source>preparing the inputs</source>
        <translation>准备输入</translation>
    </message>
    <message>
        <source>compiling %1 (%2 of %3)</source>
        <translation>编译 %1（%2 / %3）</translation>
    </message>
    <message>
        <source>trying %1 on each backend (%2 of %3)</source>
        <translation>在各后端上试跑 %1（%2 / %3）</translation>
    </message>
    <message>
        <source>in the first run of %1</source>
        <translation>首次运行 %1</translation>
    </message>
    <message>
        <source>timing %1, repeat %2</source>
        <translation>为 %1 计时，第 %2 次</translation>
    </message>
    <message>
        <source>sampling %1</source>
        <translation>对 %1 采样</translation>
    </message>
    <message>
        <source>checking %1 on the reference backend</source>
        <translation>在 reference 后端上检查 %1</translation>
    </message>
    <message>
        <source>checking %1 on the reference backend, about %2% of the check done</source>
        <translation>正在 reference 后端上检查 %1，已完成约 %2%</translation>
    </message>
    <message>
        <source>checking %1 on the reference backend, %2 iterations so far</source>
        <translation>正在 reference 后端上检查 %1，目前已迭代 %2 次</translation>
    </message>
    <message>
        <source>sorting and linking the slices</source>
        <translation>排序并关联切片</translation>
    </message>
    <message>
        <source>collecting the results</source>
        <translation>收集结果</translation>
    </message>
    <message>
        <source>%1 → %2</source>
        <translation>%1 → %2</translation>
    </message>
    <message>
        <source>%1 +%2</source>
        <translation>%1 +%2</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Loopscope</source>
        <translation>Loopscope</translation>
    </message>
    <message>
        <source>shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>only one has them, so rows are matched by name</source>
        <translation>仅一方记录了形状，因此按名称匹配各行</translation>
    </message>
    <message>
        <source>tokens in the median step</source>
        <translation>中位 Step 的 Token 数</translation>
    </message>
    <message>
        <source>tokens in the median %1 step</source>
        <translation>中位 %1 Step 的 token 数</translation>
    </message>
    <message>
        <source>%1 Measure again when it is idle.</source>
        <translation>%1 请在机器空闲时重新测量。</translation>
    </message>
    <message>
        <source>These are the %1 steps.</source>
        <translation>以下为 %1 Step。</translation>
    </message>
    <message>
        <source>The median %1 step changes by %2%3.</source>
        <translation>%1 Step 的中位数变化 %2%3。</translation>
    </message>
    <message>
        <source> (%1)</source>
        <translation>（%1）</translation>
    </message>
    <message>
        <source>%1 → %2 (%3)</source>
        <translation>%1 → %2（%3）</translation>
    </message>
    <message>
        <source>Only one has steps, so the two are not comparable: a step would be set against a whole recording. %1</source>
        <translation>只有一方有 Step，因此两者不可比：否则会拿一个 Step 与整段采集相比。%1</translation>
    </message>
    <message>
        <source>The two are not comparable: their steps are of different phases.</source>
        <translation>两者不可比：它们的 Step 属于不同阶段。</translation>
    </message>
    <message>
        <source>The whole recording: %1. Totals compare only if both hold the same work. %2</source>
        <translation>采集全程：%1。仅当两者工作量相同时，总耗时才可比。%2</translation>
    </message>
    <message>
        <source>The median step: %1. The mean: %2. Steps: %3 and %4; %5. %6</source>
        <translation>Step 中位数：%1。均值：%2。Step 数：%3 和 %4；%5。%6</translation>
    </message>
    <message>
        <source>Between steps, %1 → %2 pass, which these figures leave out. With that time, the mean changes by %3.</source>
        <translation>Step 之间的时间为 %1 → %2，未计入这些数字。计入后，均值变化 %3。</translation>
    </message>
    <message>
        <source>Steps left out as warm-up: %1 and %2.</source>
        <translation>作为预热排除的 Step 数：%1 和 %2。</translation>
    </message>
    <message>
        <source>the mean&apos;s change is significant</source>
        <translation>均值的变化显著</translation>
    </message>
    <message>
        <source>the median&apos;s change</source>
        <translation>中位数的变化</translation>
    </message>
    <message>
        <source>the change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>%1 is within noise</source>
        <translation>%1在噪声范围内</translation>
    </message>
    <message>
        <source>%1 is too small to matter</source>
        <translation>%1小到可以忽略</translation>
    </message>
    <message>
        <source>%1 is not confirmed, because a machine can drift this far between two runs and most of it is in rows that do not stand out. Record both again, in turns</source>
        <translation>%1未得到确认，因为机器在两次运行之间可能有这么大的漂移，且大部分变化位于并不突出的行。请交替重新采集两者</translation>
    </message>
    <message>
        <source>%1 is significant</source>
        <translation>%1显著</translation>
    </message>
    <message>
        <source>too few to tell a change from noise</source>
        <translation>数量太少，无法区分变化与噪声</translation>
    </message>
    <message>
        <source>The later recording</source>
        <translation>较新的采集</translation>
    </message>
    <message>
        <source>The earlier recording</source>
        <translation>较早的采集</translation>
    </message>
    <message>
        <source>%1 stalls for about %2 once in every %3 steps.</source>
        <translation>%1每 %3 个 Step 停顿一次，约 %2。</translation>
    </message>
    <message>
        <source>%1 A stall that is so regular is not noise.</source>
        <translation>%1如此规律的停顿不是噪声。</translation>
    </message>
    <message>
        <source>%1 The other stalls nearly as much, or is too short to show whether it does, so a change is not confirmed.</source>
        <translation>%1另一方的停顿几乎同样多，或因太短而无法判断，因此变化未得到确认。</translation>
    </message>
    <message>
        <source>%1 has %2 slow steps, which come in runs and take about %3 longer each. They move the mean. The cause may be the program or a busy machine; record again to tell.</source>
        <translation>%1有 %2 个连续出现的慢 Step，每个约多花 %3，影响了均值。原因可能在程序，也可能是机器繁忙；请重新采集以判断。</translation>
    </message>
    <message>
        <source>%1 stalls once, for %2, which moves the mean. One stall may be an accident or may recur; record more steps to tell.</source>
        <translation>%1停顿了一次，持续 %2，影响了均值。单次停顿可能是偶然，也可能再现；请采集更多 Step 以判断。</translation>
    </message>
    <message>
        <source>%1 stalls %2 times, for about %3, which moves the mean. No regular interval shows, so the cause may be the program or a busy machine; record again to tell.</source>
        <translation>%1停顿了 %2 次，每次约 %3，影响了均值。间隔没有规律，原因可能在程序，也可能是机器繁忙；请重新采集以判断。</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
    <message>
        <source>The two are not comparable: they have no steps, and hold different amounts of work. %1 %2 calls %3, and %4 of %5. To compare step by step, mark the steps with a kernel or range that comes once in each (--step, or Choose Steps in the window).</source>
        <translation>两者不可比：它们没有 Step，且工作量不同。%1%3的调用数为 %2，%5 的调用数为 %4。要逐 Step 比较，请用 --step 或窗口中的“选择 Step”指定每个 Step 中只出现一次的 Kernel 或区间的名称。</translation>
    </message>
    <message>
        <source>On an average rank, they have</source>
        <translation>平均每个 Rank 上，两者</translation>
    </message>
    <message>
        <source>They have</source>
        <translation>两者</translation>
    </message>
    <message>
        <source>on the GPU</source>
        <translation>在 GPU 上</translation>
    </message>
    <message>
        <source>on the host</source>
        <translation>在主机上</translation>
    </message>
    <message>
        <source>The %1 steps are not comparable: the median one has %2 and %3 tokens, which may explain its change of %4. Record both under the same load.</source>
        <translation>%1 Step 无法比较：中位 Step 的 token 数分别为 %2 和 %3，%4 的变化可能由此造成。请在相同负载下重新采集两者。</translation>
    </message>
    <message>
        <source>a busy machine disturbed a run, so --fail-above has nothing to test; measure again</source>
        <translation>机器繁忙干扰了运行，--fail-above 无从检验；请重新测量</translation>
    </message>
    <message>
        <source>the %1 steps were not tested, since their batches differ in size</source>
        <translation>%1 Step 的批大小不同，未作检验</translation>
    </message>
    <message>
        <source>the mean step grew by %1%, which is over the limit of %2%, but the steps vary too much to tell; record more of them</source>
        <translation>Step 均值增加了 %1%，超过上限 %2%，但各 Step 差异太大，无法判断；请采集更多 Step</translation>
    </message>
    <message>
        <source>the batches differ in size, so --fail-above has nothing to test</source>
        <translation>批大小不同，--fail-above 无从检验</translation>
    </message>
    <message>
        <source>the two have no phase in common, so --fail-above has nothing to test</source>
        <translation>两者没有共同的阶段，因此 --fail-above 无从检验</translation>
    </message>
    <message>
        <source>the two are not comparable, since they hold different amounts of work, so --fail-above has nothing to test; name their steps with --step</source>
        <translation>两者工作量不同而不可比，因此 --fail-above 无从检验；请用 --step 指定 Step</translation>
    </message>
    <message>
        <source>only one of the two has steps, so --fail-above has nothing to test</source>
        <translation>只有一方有 Step，因此 --fail-above 无从检验</translation>
    </message>
    <message>
        <source>the median step grew by %1%, and the limit is %2%</source>
        <translation>Step 中位数增加了 %1%，上限为 %2%</translation>
    </message>
    <message>
        <source>the mean step grew by %1%, and the limit is %2%</source>
        <translation>Step 均值增加了 %1%，上限为 %2%</translation>
    </message>
    <message>
        <source>with the time between steps, the mean step grew by %1%, and the limit is %2%</source>
        <translation>计入 Step 之间的时间后，Step 均值增加了 %1%，上限为 %2%</translation>
    </message>
    <message>
        <source>%1; the change is not confirmed</source>
        <translation>%1；该变化未得到确认</translation>
    </message>
    <message>
        <source>noise</source>
        <translation>噪声</translation>
    </message>
    <message>
        <source>small</source>
        <translation>微小</translation>
    </message>
    <message>
        <source>may be drift</source>
        <translation>可能是漂移</translation>
    </message>
    <message>
        <source>slow steps</source>
        <translation>慢 Step</translation>
    </message>
    <message>
        <source>significant</source>
        <translation>显著</translation>
    </message>
    <message>
        <source>periodic stall</source>
        <translation>周期性停顿</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>之后</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>%</source>
        <translation>%</translation>
    </message>
    <message>
        <source>other batches</source>
        <translation>批大小不同</translation>
    </message>
    <message>
        <source>The median step</source>
        <translation>Step 中位数</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Step 数</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>An average step</source>
        <translation>Step 平均</translation>
    </message>
    <message>
        <source>The recording</source>
        <translation>采集全程</translation>
    </message>
    <message>
        <source>Self time in a step</source>
        <translation>每 Step 自身耗时</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>已移除</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Each call</source>
        <translation>单次调用</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>On the GPU</source>
        <translation>GPU 侧</translation>
    </message>
    <message>
        <source>On the host</source>
        <translation>主机侧</translation>
    </message>
    <message numerus="yes">
        <source>%Ln smaller change(s)</source>
        <translation>
            <numerusform>%Ln 项较小的变化</numerusform>
        </translation>
    </message>
    <message>
        <source>Remainder: idle, less overlap</source>
        <translation>其余：空闲减去重叠</translation>
    </message>
    <message>
        <source>Side</source>
        <comment>of a comparison</comment>
        <translation>前/后</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>data loading</source>
        <translation>数据加载</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%2 的 %1</translation>
    </message>
    <message>
        <source>Work is queued but does not start, and the trace does not say why. The longest wait, %1, is that of %2.</source>
        <translation>任务已入队却未开始，Trace 未说明原因。等待最久的是 %2，达 %1。</translation>
    </message>
    <message>
        <source>Meanwhile the host is blocked in %1.</source>
        <translation>在此期间主机阻塞于 %1。</translation>
    </message>
    <message>
        <source>In collectives, other ranks wait for %1.</source>
        <translation>在集合通信中，其他 Rank 在等待 %1。</translation>
    </message>
    <message>
        <source>It spends %1 more than they do in %2.</source>
        <translation>它在 %2 上比其他 Rank 多花 %1。</translation>
    </message>
    <message>
        <source>Collect less often, or call gc.freeze() once the model is built.</source>
        <translation>请降低回收频率，或在模型构建完成后调用 gc.freeze()。</translation>
    </message>
    <message>
        <source>Save less often, or in the background.</source>
        <translation>请降低保存频率，或在后台保存。</translation>
    </message>
    <message>
        <source>A program&apos;s first such call also starts the device, which happens once. If it recurs, reuse memory, and do not empty the allocator&apos;s cache.</source>
        <translation>程序的首次此类调用还会初始化设备，这只发生一次。若反复出现，请复用内存，且不要清空分配器的缓存。</translation>
    </message>
    <message>
        <source>The program does not have this cost when it is not profiled.</source>
        <translation>不做性能分析时，程序没有这项开销。</translation>
    </message>
    <message>
        <source>Make it faster, call it less often, or move it out of the loop.</source>
        <translation>请加快它、减少调用，或将其移出循环。</translation>
    </message>
    <message>
        <source>Record Python stacks, or put named ranges around that code, to see what it is.</source>
        <translation>要查明它是什么，请记录 Python 调用栈，或为该代码加上命名区间。</translation>
    </message>
    <message>
        <source>Call fewer, larger operators.</source>
        <translation>请调用更少、更大的算子。</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>%1 a step</source>
        <translation>每 Step %1</translation>
    </message>
    <message>
        <source>%1 between steps (%2 of the loop)</source>
        <translation>Step 之间 %1（占循环的 %2）</translation>
    </message>
    <message>
        <source>%1 a step (%2)</source>
        <translation>每 Step %1（%2）</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>The %1 runs dry because the host waited for it, above all in %2.</source>
        <translation>主机等待了 %1，使其无事可做；占比最大的是 %2。</translation>
    </message>
    <message>
        <source>Queued work waits for another stream or device. The longest gap is %1.</source>
        <translation>已入队的任务在等待其他流或设备。最长空隙为 %1。</translation>
    </message>
    <message>
        <source>The %1 takes a moment to start each piece of work, and %2 such gaps add up.</source>
        <translation>%1 每启动一项任务都需要片刻，%2 个这样的空隙累积起来。</translation>
    </message>
    <message>
        <source>The %1 is idle, and the trace cannot say why, because launches or work were not recorded. The longest gap is %2.</source>
        <translation>%1 处于空闲，但由于启动或任务未被记录，Trace 无法说明原因。最长空隙为 %2。</translation>
    </message>
    <message>
        <source>Gaps between the nodes of replayed graphs add up: there are %1.</source>
        <translation>重放的 Graph 中节点之间的空隙累积起来，共 %1 个。</translation>
    </message>
    <message>
        <source>%1 launches are captured into graphs and do not run, so this idle time says nothing about the program&apos;s speed.</source>
        <translation>%1 次启动被捕获到 Graph 中而未执行，因此这段空闲时间不能说明程序的速度。</translation>
    </message>
    <message>
        <source>Communication is not hidden behind compute. The largest part is %1.</source>
        <translation>通信未被计算掩盖，占比最大的是 %1。</translation>
    </message>
    <message>
        <source>Copies are not hidden behind other work. The largest part is %1.</source>
        <translation>拷贝未被其他任务掩盖，占比最大的是 %1。</translation>
    </message>
    <message>
        <source>The costliest kernel is %1 (× %2).</source>
        <translation>最耗时的 Kernel 是 %1（× %2）。</translation>
    </message>
    <message>
        <source>The costliest operator is %1 (× %2).</source>
        <translation>最耗时的算子是 %1（× %2）。</translation>
    </message>
    <message>
        <source>The host is held up in %1 (× %2).</source>
        <translation>主机受阻于 %1（× %2）。</translation>
    </message>
    <message>
        <source>The %1 looks idle before its first recorded work, and after its last. That counts as idle time, but work that was queued before the recording may be missing.</source>
        <translation>这段时间在 %1 第一项已记录任务之前或最后一项之后。它计为空闲，但采集前已入队的任务可能缺失。</translation>
    </message>
    <message>
        <source>%1 computes for this much longer than any other %2 that works beside it.</source>
        <translation>%1 的计算时间比同时工作的其他任何 %2 都长出这么多。</translation>
    </message>
    <message>
        <source>This time lies outside the ranges that mark steps, so the other figures leave it out.</source>
        <translation>这段时间位于标记 Step 的区间之外，因此未计入其他数字。</translation>
    </message>
    <message>
        <source>No operator is running. The largest part of this is in %1.</source>
        <translation>没有算子在运行。其中占比最大的是 %1。</translation>
    </message>
    <message>
        <source>No operator is running. This time is spread over Python and the framework, or spent waiting.</source>
        <translation>没有算子在运行。这段时间分散在 Python 和框架中，或用于等待。</translation>
    </message>
    <message>
        <source>The %1 waits for the host.</source>
        <translation>%1 在等待主机。</translation>
    </message>
    <message>
        <source>The %1 waits for the host to launch its next work.</source>
        <translation>%1 在等待主机启动下一项任务。</translation>
    </message>
    <message>
        <source>%1 the %2 finishes kernels faster than the host launches them. It has %3 gaps with a median of %4, and the median kernel takes %5.</source>
        <translation>%1%2 完成 Kernel 的速度快于主机启动它们的速度。共有 %3 个空隙，中位数为 %4，而 Kernel 耗时的中位数为 %5。</translation>
    </message>
    <message>
        <source>The work is bound by launches:</source>
        <translation>瓶颈在于启动：</translation>
    </message>
    <message>
        <source>A part of the work is bound by launches:</source>
        <translation>部分任务的瓶颈在于启动：</translation>
    </message>
    <message>
        <source>The host spends the largest part of these gaps in %1.</source>
        <translation>占比最大的部分在 %1 中。</translation>
    </message>
    <message>
        <source>The host cannot run ahead, because it also waits %1 for the %2, above all in %3.</source>
        <translation>主机无法领先，因为它还等待 %2 达 %1，占比最大的是 %3。</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>All idle time by phase: %1.</source>
        <translation>各阶段的全部空闲时间：%1。</translation>
    </message>
    <message>
        <source>The program</source>
        <translation>程序</translation>
    </message>
    <message>
        <source>On %1, the program</source>
        <translation>%1 上的程序</translation>
    </message>
    <message>
        <source>%1 waits for its data, in %2.</source>
        <translation>%1在 %2 中等待数据。</translation>
    </message>
    <message>
        <source>%1 is compiling again in every step, in %2.</source>
        <translation>%1在每个 Step 都于 %2 中重新编译。</translation>
    </message>
    <message>
        <source>%1 is compiling, in %2.</source>
        <translation>%1正在 %2 中编译。</translation>
    </message>
    <message>
        <source>%1 is collecting garbage, in %2.</source>
        <translation>%1正在 %2 中回收垃圾。</translation>
    </message>
    <message>
        <source>%1 is saving or loading a checkpoint, in %2.</source>
        <translation>%1正在 %2 中保存或加载检查点。</translation>
    </message>
    <message>
        <source>%1 is held up by the profiler&apos;s own overhead, in %2.</source>
        <translation>%1在 %2 中受阻于分析器自身的开销。</translation>
    </message>
    <message>
        <source>%1 runs the Python function %2.</source>
        <translation>%1在运行 Python 函数 %2。</translation>
    </message>
    <message>
        <source>%1 runs the Python function %2, which calls %3.</source>
        <translation>%1在运行 Python 函数 %2，该函数调用了 %3。</translation>
    </message>
    <message>
        <source>%1 waits, or runs code that is not recorded.</source>
        <translation>%1在等待，或在运行未被记录的代码。</translation>
    </message>
    <message>
        <source>%1 waits, or runs code that is not recorded, in %2.</source>
        <translation>%1在 %2 中等待，或在运行未被记录的代码。</translation>
    </message>
    <message>
        <source>It follows %1.</source>
        <translation>这发生在 %1 之后。</translation>
    </message>
    <message>
        <source>%1 is in %2.</source>
        <translation>%1处于 %2 中。</translation>
    </message>
    <message numerus="yes">
        <source>Slow steps raise the mean. %n step(s) took far longer than the others, and the slowest %1.</source>
        <translation>
            <numerusform>慢 Step 拉高了均值。%n 个 Step 的耗时远超其余，最慢的达 %1。</numerusform>
        </translation>
    </message>
    <message>
        <source>A slow step spends %1 more than the others in %2.</source>
        <translation>慢 Step 在 %2 上比其他 Step 多花 %1。</translation>
    </message>
    <message>
        <source>That is on %1.</source>
        <translation>这发生在 %1 上。</translation>
    </message>
    <message>
        <source>Much of it is the wait for %1, so start there.</source>
        <translation>其中很大一部分是在等待 %1，请从那里入手。</translation>
    </message>
    <message>
        <source>At least %1 of it is waiting for other ranks, and not transfer. Even out their work, or shorten the pipeline&apos;s bubbles.</source>
        <translation>其中至少 %1 是在等待其他 Rank，而非传输。请均衡各 Rank 的工作，或缩短流水线气泡。</translation>
    </message>
    <message>
        <source>Overlap it with compute, or send less.</source>
        <translation>请让它与计算重叠，或减少发送量。</translation>
    </message>
    <message>
        <source>It includes any wait for slower ranks, so open all ranks before you overlap it with compute or send less.</source>
        <translation>其中包含等待较慢 Rank 的时间，因此在让它与计算重叠或减少发送量之前，请先打开所有 Rank。</translation>
    </message>
    <message>
        <source>Shorten the host&apos;s work before these launches, or queue more work first.</source>
        <translation>请缩短这些启动之前的主机工作，或先将更多任务入队。</translation>
    </message>
    <message>
        <source>Start the other stream&apos;s work earlier, or wait for less of it.</source>
        <translation>请提早启动另一条流的任务，或减少对它的等待。</translation>
    </message>
    <message>
        <source>Record the host&apos;s calls and all of the device&apos;s work.</source>
        <translation>请记录主机的调用和设备的全部任务。</translation>
    </message>
    <message>
        <source>The waits are short, so they may be the driver&apos;s latency. Fewer, larger kernels would then save them.</source>
        <translation>这些等待很短，可能是驱动的延迟。若如此，更少、更大的 Kernel 可以省去它们。</translation>
    </message>
    <message>
        <source>Look for another process on the device, or for work or a wait that is not recorded.</source>
        <translation>请检查设备上是否有其他进程，或是否有未被记录的任务或等待。</translation>
    </message>
    <message>
        <source>Record the replays instead.</source>
        <translation>请改为采集重放过程。</translation>
    </message>
    <message>
        <source>Copy less, or from pinned memory on a stream of its own.</source>
        <translation>请减少拷贝，或在独立的流上从锁页内存拷贝。</translation>
    </message>
    <message>
        <source>Of the kernels, tune this one first.</source>
        <translation>在各 Kernel 中，请先调优这一个。</translation>
    </message>
    <message>
        <source>Of the operators, tune this one first.</source>
        <translation>在各算子中，请先调优这一个。</translation>
    </message>
    <message>
        <source>Put the range around the whole loop, to have this time explained too.</source>
        <translation>请让区间覆盖整个循环，以便也能解释这段时间。</translation>
    </message>
    <message>
        <source>Record more steps, so that the ends matter less.</source>
        <translation>请采集更多 Step，以减小首尾的影响。</translation>
    </message>
    <message>
        <source>Look at what the slowest step has that a usual one does not.</source>
        <translation>请查看最慢的 Step 比普通 Step 多了什么。</translation>
    </message>
    <message>
        <source>Speed up that rank, or give it less work.</source>
        <translation>请加快该 Rank，或减少它的工作量。</translation>
    </message>
    <message>
        <source>Even out their work. If it is even already, check that device&apos;s clocks, and who else uses it.</source>
        <translation>请均衡它们的工作量。若已均衡，请检查该设备的时钟频率，以及是否还有其他使用者。</translation>
    </message>
    <message>
        <source>Enough is free, but in pieces. Try the allocator&apos;s expandable segments, or sizes that vary less.</source>
        <translation>空闲内存足够，但已碎片化。请尝试分配器的 expandable segments，或减小尺寸的变化。</translation>
    </message>
    <message>
        <source>Use a smaller batch, or recompute activations instead of keeping them.</source>
        <translation>请减小批大小，或重算激活值而不是保留它们。</translation>
    </message>
    <message>
        <source>Unless a cache is meant to grow, find what keeps these tensors, and detach or drop them.</source>
        <translation>除非这是本应增长的缓存，否则请找出持有这些张量的位置，并将其 detach 或丢弃。</translation>
    </message>
    <message>
        <source>Another operator may be costlier, because the trace does not say which operators have the time in %1.</source>
        <translation>Trace 未说明 %1 中的时间属于哪些算子，因此可能有开销更大的算子。</translation>
    </message>
    <message>
        <source>The profiler&apos;s own cost for each operator is part of this time.</source>
        <translation>分析器为每个算子付出的开销也包含在这段时间内。</translation>
    </message>
    <message>
        <source>Part of this is the profiler&apos;s own overhead, since it recorded %1 Python calls in that time. Record without stacks to see how much remains.</source>
        <translation>其中一部分是分析器自身的开销，因为它在此期间记录了 %1 次 Python 调用。请不带调用栈重新采集，看还剩多少。</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>Remedy</source>
        <translation>解决办法</translation>
    </message>
    <message>
        <source>Caveat</source>
        <translation>注意事项</translation>
    </message>
    <message>
        <source>computing, spread over many calls</source>
        <translation>分散于多次调用的计算</translation>
    </message>
    <message>
        <source>loading data (%1)</source>
        <translation>加载数据（%1）</translation>
    </message>
    <message>
        <source>compiling (%1)</source>
        <translation>编译（%1）</translation>
    </message>
    <message>
        <source>garbage collection (%1)</source>
        <translation>垃圾回收（%1）</translation>
    </message>
    <message>
        <source>checkpointing (%1)</source>
        <translation>检查点（%1）</translation>
    </message>
    <message>
        <source>the profiler&apos;s own overhead (%1)</source>
        <translation>分析器自身的开销（%1）</translation>
    </message>
    <message>
        <source>dispatching operators on the host</source>
        <translation>主机侧的算子分发</translation>
    </message>
    <message>
        <source>code that is not recorded</source>
        <translation>未被记录的代码</translation>
    </message>
    <message>
        <source>A request for %1 fails on %2.</source>
        <translation>%2 上申请 %1 失败。</translation>
    </message>
    <message>
        <source>A request for %1 fails on %2, in %3.</source>
        <translation>%2 上在 %3 中申请 %1 失败。</translation>
    </message>
    <message>
        <source>At that moment, %1 are reserved and unused.</source>
        <translation>此时有 %1 已预留但未使用。</translation>
    </message>
    <message>
        <source>Memory on %1 grows steadily, by %2 a step.</source>
        <translation>%1 上的内存持续增长，每 Step %2。</translation>
    </message>
    <message>
        <source>The largest part of what is never freed comes from %1.</source>
        <translation>从未释放的内存中，占比最大的来自 %1。</translation>
    </message>
    <message>
        <source>PyTorch does not record the freeing of CPU memory that is older than the recording, so a full buffer that replaces its entries looks the same. Record more steps: a leak does not level off.</source>
        <translation>PyTorch 不记录采集开始前所分配 CPU 内存的释放，因此已满的缓冲区替换条目时看起来也是如此。请采集更多 Step：真正的泄漏不会趋于平稳。</translation>
    </message>
    <message>
        <source>GPU time under</source>
        <translation>GPU 时间归属</translation>
    </message>
    <message>
        <source>Host time under</source>
        <translation>主机时间归属</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>Found: %1 (%2).</source>
        <translation>找到：%1（%2）。</translation>
    </message>
    <message>
        <source>waiting for the host</source>
        <translation>等待主机</translation>
    </message>
    <message>
        <source>after a sync</source>
        <translation>同步之后</translation>
    </message>
    <message>
        <source>another stream</source>
        <translation>等待其他流</translation>
    </message>
    <message>
        <source>launch latency</source>
        <translation>启动延迟</translation>
    </message>
    <message>
        <source>not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>queued, cause unknown</source>
        <translation>已入队，原因不明</translation>
    </message>
    <message>
        <source>inside a graph</source>
        <translation>Graph 内部</translation>
    </message>
    <message>
        <source>graph capture</source>
        <translation>Graph 捕获</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>空隙数</translation>
    </message>
    <message>
        <source>Of idle</source>
        <translation>占空闲比例</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>最长</translation>
    </message>
    <message>
        <source>Gap</source>
        <translation>空隙</translation>
    </message>
    <message>
        <source>At</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>The host was in</source>
        <translation>主机当时执行</translation>
    </message>
    <message>
        <source>Sync before</source>
        <translation>此前的同步</translation>
    </message>
    <message>
        <source>Next work</source>
        <translation>后续任务</translation>
    </message>
    <message>
        <source>Its operator</source>
        <translation>所属算子</translation>
    </message>
    <message>
        <source>median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>longest</source>
        <translation>最长</translation>
    </message>
    <message>
        <source>From launch to start</source>
        <translation>从启动到开始执行</translation>
    </message>
    <message>
        <source>Delay</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>带宽</translation>
    </message>
    <message>
        <source>First kernel</source>
        <translation>首个 Kernel</translation>
    </message>
    <message>
        <source>node %1: %2</source>
        <translation>节点 %1：%2</translation>
    </message>
    <message>
        <source>Replays</source>
        <translation>重放次数</translation>
    </message>
    <message>
        <source>Busy</source>
        <translation>忙碌</translation>
    </message>
    <message>
        <source>Kernels</source>
        <comment>how many</comment>
        <translation>Kernel 数</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Span</source>
        <translation>跨度</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Why it waits</source>
        <translation>等待原因</translation>
    </message>
    <message>
        <source>The GPU never waits.</source>
        <translation>GPU 从未等待。</translation>
    </message>
    <message>
        <source>Longest gaps</source>
        <translation>最长空隙</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>Launch delay</source>
        <translation>启动延迟</translation>
    </message>
    <message>
        <source>No kernel has its launch.</source>
        <translation>所有 Kernel 都没有启动记录。</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>There are no copies.</source>
        <translation>没有拷贝。</translation>
    </message>
    <message>
        <source>Graph replays</source>
        <translation>Graph 重放</translation>
    </message>
    <message>
        <source>No graph is replayed.</source>
        <translation>没有 Graph 重放。</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Hidden</source>
        <translation>已掩盖</translation>
    </message>
    <message>
        <source>With launch</source>
        <translation>有启动记录</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>型号</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>On the path</source>
        <translation>路径构成</translation>
    </message>
    <message>
        <source>Parts</source>
        <translation>段数</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Step</translation>
    </message>
    <message>
        <source>No GPU is at work in the range.</source>
        <translation>该范围内没有 GPU 在工作。</translation>
    </message>
    <message>
        <source>timed</source>
        <translation>计时</translation>
    </message>
    <message>
        <source>±%1</source>
        <translation>±%1</translation>
    </message>
    <message>
        <source>varies</source>
        <translation>不定</translation>
    </message>
    <message>
        <source>%1 ns</source>
        <translation>%1 ns</translation>
    </message>
    <message>
        <source>scalar</source>
        <translation>标量</translation>
    </message>
    <message>
        <source>%1 × %2 bit</source>
        <translation>%1 × %2 位</translation>
    </message>
    <message>
        <source>unrolled</source>
        <translation>已展开</translation>
    </message>
    <message>
        <source>merged</source>
        <translation>已合并</translation>
    </message>
    <message>
        <source>removed</source>
        <comment>of a loop</comment>
        <translation>已消除</translation>
    </message>
    <message numerus="yes">
        <source>%1 on %n thread(s), imbalance %2</source>
        <translation>
            <numerusform>%n 个线程共 %1，不均衡度 %2</numerusform>
        </translation>
    </message>
    <message>
        <source>no rate: the count of operations would exceed the peak</source>
        <translation>无速率：按此运算次数将超过峰值</translation>
    </message>
    <message>
        <source>≈</source>
        <translation>≈</translation>
    </message>
    <message>
        <source>%1× slower</source>
        <translation>变慢 %1×</translation>
    </message>
    <message>
        <source>%1× faster</source>
        <translation>加速 %1×</translation>
    </message>
    <message>
        <source>≈ %1</source>
        <translation>≈ %1</translation>
    </message>
    <message>
        <source>from %1 to %2, beyond the noise of %3</source>
        <translation>从 %1 变为 %2，超出噪声范围（%3）</translation>
    </message>
    <message>
        <source>from %1 to %2, within the noise of %3</source>
        <translation>从 %1 变为 %2，在噪声范围（%3）内</translation>
    </message>
    <message>
        <source>Loops under 1% each, which --json has too: %1</source>
        <translation>占比不足 1% 的循环（--json 中会列出）：%1</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>95%</source>
        <translation>95%</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>迭代次数</translation>
    </message>
    <message>
        <source>Iteration</source>
        <translation>单次迭代</translation>
    </message>
    <message>
        <source>Vectors</source>
        <translation>向量宽度</translation>
    </message>
    <message>
        <source>Est. rate</source>
        <translation>估算速率</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>The peak is %1, at %2.</source>
        <translation>峰值为 %1，出现在 %2 处。</translation>
    </message>
    <message>
        <source>The allocator then holds %1.</source>
        <translation>此时分配器持有 %1。</translation>
    </message>
    <message>
        <source>Alive at the peak</source>
        <translation>峰值时存活</translation>
    </message>
    <message>
        <source>Older than the recording</source>
        <translation>采集前已分配</translation>
    </message>
    <message>
        <source>Outside any operator</source>
        <translation>不在任何算子内</translation>
    </message>
    <message>
        <source>to the end</source>
        <translation>直到结束</translation>
    </message>
    <message>
        <source>Made at</source>
        <translation>分配时刻</translation>
    </message>
    <message>
        <source>Lives</source>
        <translation>存活时长</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入形状</translation>
    </message>
    <message numerus="yes">
        <source>%Ln smaller block(s)</source>
        <translation>
            <numerusform>%Ln 个较小的块</numerusform>
        </translation>
    </message>
    <message>
        <source>The range has no memory events.</source>
        <translation>该范围内没有内存事件。</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Winner</source>
        <translation>最快</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>Ran on</source>
        <translation>实际后端</translation>
    </message>
    <message>
        <source>Not run, as %1.</source>
        <translation>未运行，原因：%1。</translation>
    </message>
    <message numerus="yes">
        <source>%1 median (%2 to %3) over %n call(s)</source>
        <translation>
            <numerusform>%n 次调用的中位数为 %1（%2 至 %3）</numerusform>
        </translation>
    </message>
    <message>
        <source>and %1 for padding and layout changes</source>
        <translation>另有 %1 用于填充和布局转换</translation>
    </message>
    <message>
        <source>Packing the weights, once: %1</source>
        <translation>权重打包（仅一次）：%1</translation>
    </message>
    <message>
        <source>Relative error: %1</source>
        <translation>相对误差：%1</translation>
    </message>
    <message>
        <source>Opaque: %1</source>
        <translation>黑盒实现：%1</translation>
    </message>
    <message>
        <source>Each kernel alone, with warm caches. In all: %1; the winners %2. Largest error %3.</source>
        <translation>各 Kernel 在热缓存下单独计时。合计：%1；各取最快为 %2。最大误差 %3。</translation>
    </message>
    <message>
        <source>by name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>by derived name</source>
        <translation>按派生名称</translation>
    </message>
    <message>
        <source>guessed</source>
        <translation>推测</translation>
    </message>
    <message>
        <source>unmatched</source>
        <translation>未匹配</translation>
    </message>
    <message>
        <source>In the profile</source>
        <translation>Profile 中的节点</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Match</source>
        <translation>匹配</translation>
    </message>
    <message>
        <source>In the model</source>
        <translation>模型中的节点</translation>
    </message>
    <message>
        <source>%1, fused with %2</source>
        <translation>%1，与 %2 融合</translation>
    </message>
    <message>
        <source>%1 (launch)</source>
        <translation>%1（启动）</translation>
    </message>
    <message>
        <source>not in the profile</source>
        <translation>不在 Profile 中</translation>
    </message>
    <message numerus="yes">
        <source>ONNX Runtime: %1, mean of %n run(s); %2 is on the model&apos;s nodes. Fused: %3. Unmatched: %4 of the profile, %5 of the model.</source>
        <translation>
            <numerusform>ONNX Runtime：%1（%n 次运行的平均值），其中 %2 对应到模型节点。已融合：%3 个。未匹配：Profile 中 %4 个，模型中 %5 个。</numerusform>
        </translation>
    </message>
    <message>
        <source>Nodes on a GPU without recorded kernels: %1. Their times are of launches, and not of the work on the GPU.</source>
        <translation>没有 Kernel 记录的 GPU 节点：%1。它们的时间是启动耗时，而非 GPU 上的工作耗时。</translation>
    </message>
    <message>
        <source>Top operators</source>
        <translation>最耗时的算子</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Launched</source>
        <translation>GPU 耗时</translation>
    </message>
    <message>
        <source>Of a step</source>
        <translation>占 Step 比例</translation>
    </message>
    <message>
        <source>Top kernels</source>
        <translation>最耗时的 Kernel</translation>
    </message>
    <message>
        <source>Of all</source>
        <translation>占全程比例</translation>
    </message>
    <message>
        <source>On a mean %1</source>
        <translation>%1 平均</translation>
    </message>
    <message>
        <source>On the %1</source>
        <translation>%1 上</translation>
    </message>
    <message>
        <source>%1 of communication is hidden behind compute, and counts as compute.</source>
        <translation>有 %1 的通信被计算掩盖，计入计算。</translation>
    </message>
    <message>
        <source>It has no timeline. See loopscope summary.</source>
        <translation>没有时间线。请使用 loopscope summary。</translation>
    </message>
    <message>
        <source>no change</source>
        <translation>无变化</translation>
    </message>
    <message>
        <source>+%1 −%2</source>
        <translation>+%1 −%2</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>Pass</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>Compared with</source>
        <translation>比较对象</translation>
    </message>
    <message>
        <source>Folded away: %1 in nested builds, and %2 unchanged. --all lists them.</source>
        <translation>已折叠：嵌套构建中 %1 个，无变化 %2 个。用 --all 可全部列出。</translation>
    </message>
    <message>
        <source>Loopscope does not understand the events of a device in this trace, so it draws no conclusion, and these figures cover only the rest.</source>
        <translation>Loopscope 无法理解此 Trace 中某个设备的事件，因此不作结论，这些数字只涵盖其余部分。</translation>
    </message>
    <message numerus="yes">
        <source>The work of %Ln launch(es) is not recorded, so idle time is unreliable.</source>
        <translation>
            <numerusform>%Ln 次启动的任务未被记录，因此空闲时间不可靠。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln slice(s) with an impossible duration are suspect, and were left out.</source>
        <translation>
            <numerusform>%Ln 个切片的时长不可能成立，已作为可疑数据排除。</numerusform>
        </translation>
    </message>
    <message>
        <source>The profiler itself warned that its recording may be incomplete or wrong.</source>
        <translation>分析器自己警告其采集可能不完整或有误。</translation>
    </message>
    <message>
        <source>The recording stops at its profiler&apos;s limit of events.</source>
        <translation>采集在分析器的事件数上限处中止。</translation>
    </message>
    <message>
        <source>A part of the recording is missing.</source>
        <translation>采集缺失了一部分。</translation>
    </message>
    <message>
        <source>Read this with care. %1</source>
        <translation>请谨慎解读。%1</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Frame</source>
        <translation>帧</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>Grid</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>Shared bytes</source>
        <translation>共享内存字节</translation>
    </message>
    <message>
        <source>Local bytes</source>
        <translation>局部内存字节</translation>
    </message>
    <message>
        <source>There is one rank. To find a straggler, open the traces of all ranks, or their folder.</source>
        <translation>只有一个 Rank。要查找慢 Rank，请打开所有 Rank 的 Trace 或其所在文件夹。</translation>
    </message>
    <message>
        <source>No rank stands out.</source>
        <translation>没有明显偏慢的 Rank。</translation>
    </message>
    <message>
        <source>%1 has the longest steps, of %2. The ranks share no recorded collective.</source>
        <translation>%1 的 Step 最长，为 %2。未记录到各 Rank 共同参与的集合通信。</translation>
    </message>
    <message>
        <source>The straggler is %1: it comes last to %L2 of %L3 collectives, and holds them up for %4 a step.</source>
        <translation>慢 Rank 是 %1：在 %L3 次集合通信中有 %L2 次最后到达，每 Step 造成 %4 的等待。</translation>
    </message>
    <message>
        <source>The straggler is %1: it comes last to %L2 of %L3 collectives, and holds them up for %4 in all.</source>
        <translation>慢 Rank 是 %1：在 %L3 次集合通信中有 %L2 次最后到达，共造成 %4 的等待。</translation>
    </message>
    <message>
        <source>It spends %1 a step more than the others in %2.</source>
        <translation>它每个 Step 在 %2 上比其他 Rank 多花 %1。</translation>
    </message>
    <message>
        <source>It spends %1 more than the others in %2.</source>
        <translation>它在 %2 上比其他 Rank 多花 %1。</translation>
    </message>
    <message>
        <source>These are about as slow: %1.</source>
        <translation>这些 Rank 也差不多同样慢：%1。</translation>
    </message>
    <message>
        <source>Only about %1 of the wait is lost time. The rest is hidden behind compute, or would remain.</source>
        <translation>等待中只有约 %1 是实际损失。其余被计算掩盖，或本来就会存在。</translation>
    </message>
    <message>
        <source>Only %1 of the job&apos;s %2 ranks are loaded, so a slower one may be among the rest.</source>
        <translation>作业的 %2 个 Rank 中只加载了 %1 个，更慢的可能在其余之中。</translation>
    </message>
    <message>
        <source>%L1 of the %L2 matched collectives do not run at the same time on their ranks, so events are probably missing, and those waits are unreliable.</source>
        <translation>%L2 次已配对的集合通信中有 %L1 次在各 Rank 上并非同时运行，因此很可能缺失了事件，这些等待时间不可靠。</translation>
    </message>
    <message numerus="yes">
        <source>%Ln send(s) and receive(s) are left out, because the trace does not give their peers.</source>
        <translation>
            <numerusform>Trace 未给出对端，因此排除了 %Ln 次发送和接收。</numerusform>
        </translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>p95</source>
        <translation>p95</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Holds up</source>
        <translation>造成等待</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>最后到达次数</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Collective</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Shortest</source>
        <translation>最短</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>Mean wait</source>
        <translation>平均等待</translation>
    </message>
    <message>
        <source>Last to come</source>
        <translation>最后到达</translation>
    </message>
    <message>
        <source>Bus bandwidth</source>
        <translation>总线带宽</translation>
    </message>
    <message>
        <source>The table of operators covers only %1 of the device&apos;s %2.</source>
        <translation>算子表只涵盖设备耗时 %2 中的 %1。</translation>
    </message>
    <message>
        <source>%1 The rest has no recorded operator.</source>
        <translation>%1其余部分没有算子记录。</translation>
    </message>
    <message>
        <source>%1 Graph replays (× %2) run %3 pieces of work for %4, and their operators are only in a recording of the capture.</source>
        <translation>%1Graph 重放（× %2）运行了 %3 项任务，耗时 %4，它们的算子只出现在捕获过程的采集中。</translation>
    </message>
    <message>
        <source>The kernel %1 repeats, and could mark them.</source>
        <translation>Kernel %1 重复出现，可用来标记 Step。</translation>
    </message>
    <message>
        <source>%1 of the device&apos;s work was launched outside every step, and is in none of these figures.</source>
        <translation>设备任务中有 %1 在所有 Step 之外启动，未计入这些数字。</translation>
    </message>
    <message>
        <source>The ranges called %1 are not taken for steps, because they end before other threads have done their work. Wait for the result inside each, as block_until_ready() does in JAX.</source>
        <translation>名为 %1 的区间在其他线程完成工作之前就已结束，因此不视为 Step。请在每个区间内等待结果，例如 JAX 的 block_until_ready()。</translation>
    </message>
    <message>
        <source>No steady step lies wholly inside the range.</source>
        <translation>没有稳定的 Step 完整落在该范围内。</translation>
    </message>
    <message>
        <source>Every step is warm-up or cut off. Record more of them.</source>
        <translation>所有 Step 都属于预热或被截断。请多采集几个。</translation>
    </message>
    <message>
        <source>No steps. Give the profiler a schedule and call its step(), or name a slice that marks them.</source>
        <translation>没有 Step。请为 profiler 设置 schedule 并调用其 step()，或指定标记 Step 的切片名称。</translation>
    </message>
    <message>
        <source>No steps. Put an NVTX range around each and record with --trace=cuda,nvtx, or name a slice that marks them.</source>
        <translation>没有 Step。请用 NVTX 范围包住每个 Step 并以 --trace=cuda,nvtx 采集，或指定标记 Step 的切片名称。</translation>
    </message>
    <message>
        <source>No steps. Record a range called &quot;step&quot; around each, or name a slice that marks them.</source>
        <translation>没有 Step。请用名为“step”的范围包住每个 Step 后采集，或指定标记 Step 的切片名称。</translation>
    </message>
    <message>
        <source>The trace has a device whose events Loopscope does not understand. The timeline and the summary show them.</source>
        <translation>Trace 中有一个设备的事件 Loopscope 无法理解。时间线和汇总中会显示它们。</translation>
    </message>
    <message>
        <source>No GPU work. To record it, add ProfilerActivity.CUDA to the profiler&apos;s activities.</source>
        <translation>没有 GPU 任务。如需采集，请在 profiler 的 activities 中加入 ProfilerActivity.CUDA。</translation>
    </message>
    <message>
        <source>No GPU work. Record with --trace=cuda.</source>
        <translation>没有 GPU 任务。请使用 --trace=cuda 采集。</translation>
    </message>
    <message>
        <source>No GPU work. ONNX Runtime records kernels only if it was built with --enable_cuda_profiling.</source>
        <translation>没有 GPU 任务。ONNX Runtime 仅在以 --enable_cuda_profiling 构建时才记录 Kernel。</translation>
    </message>
    <message>
        <source>No GPU work. Run on the backend cuda.</source>
        <translation>没有 GPU 任务。请在 cuda 后端上运行。</translation>
    </message>
    <message>
        <source>No GPU work. PyTorch&apos;s profiler and Nsight Systems record it.</source>
        <translation>没有 GPU 任务。可用 PyTorch profiler 或 Nsight Systems 采集。</translation>
    </message>
    <message>
        <source>No shapes. Record with record_shapes=True.</source>
        <translation>没有形状信息。请使用 record_shapes=True 采集。</translation>
    </message>
    <message>
        <source>No shapes. In PyTorch, use emit_nvtx(record_shapes=True).</source>
        <translation>没有形状信息。在 PyTorch 中请使用 emit_nvtx(record_shapes=True)。</translation>
    </message>
    <message>
        <source>No shapes. PyTorch&apos;s profiler and ONNX Runtime record them.</source>
        <translation>没有形状信息。可用 PyTorch profiler 或 ONNX Runtime 采集。</translation>
    </message>
    <message>
        <source>This run passed no tensor from one call to another.</source>
        <translation>本次运行没有在调用之间传递张量。</translation>
    </message>
    <message>
        <source>No memory events. PyTorch&apos;s profiler records them with profile_memory=True.</source>
        <translation>没有内存事件。可用 PyTorch profiler 并设置 profile_memory=True 采集。</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>第 %1 行</translation>
    </message>
    <message>
        <source>loop %1</source>
        <translation>循环 %1</translation>
    </message>
    <message>
        <source>Advice (%1) %2</source>
        <translation>建议（%1）%2</translation>
    </message>
    <message>
        <source>%1 (opaque)</source>
        <translation>%1（黑盒）</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Unlike the baseline: %1 %2</source>
        <translation>与基线不同：%1 %2</translation>
    </message>
    <message>
        <source>Samples: %1</source>
        <translation>样本：%1</translation>
    </message>
    <message>
        <source>%1 median (%2 to %3)</source>
        <translation>中位数 %1（%2 至 %3）</translation>
    </message>
    <message numerus="yes">
        <source>%1 to launch and %2 in all, medians of %n run(s)</source>
        <translation>
            <numerusform>启动 %1，总计 %2（%n 次运行的中位数）</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 from %2</source>
        <translation>%1 来自 %2</translation>
    </message>
    <message>
        <source>%1 made up with seed %2</source>
        <translation>%1 个由种子 %2 随机生成</translation>
    </message>
    <message>
        <source>agree with the expected ones (error %1, limit %2)</source>
        <translation>与预期结果一致（误差 %1，限值 %2）</translation>
    </message>
    <message>
        <source>DIFFER from the expected ones (error %1, limit %2)</source>
        <translation>与预期结果不同（误差 %1，限值 %2）</translation>
    </message>
    <message>
        <source>not checked</source>
        <translation>未检查</translation>
    </message>
    <message numerus="yes">
        <source>%1 of %2 lost to other work; %3 of CPU time, %Ln involuntary switch(es)</source>
        <translation>
            <numerusform>%2 中有 %1 被其他工作占用；CPU 时间 %3，非自愿切换 %Ln 次</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s), without start times</source>
        <translation>
            <numerusform>%Ln 行，没有开始时间</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln slice(s) over %1</source>
        <translation>
            <numerusform>%Ln 个切片，跨度 %1</numerusform>
        </translation>
    </message>
    <message>
        <source>Producer</source>
        <translation>生成工具</translation>
    </message>
    <message>
        <source>Size</source>
        <comment>of a trace</comment>
        <translation>规模</translation>
    </message>
    <message>
        <source>Tracks</source>
        <translation>轨道数</translation>
    </message>
    <message>
        <source>GPU work</source>
        <translation>GPU 任务</translation>
    </message>
    <message>
        <source>%L1 of %L2 linked to a launch</source>
        <translation>%L2 个中有 %L1 个关联到启动调用</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>timers, serialised</source>
        <translation>计时器（串行执行）</translation>
    </message>
    <message>
        <source>timers</source>
        <translation>计时器</translation>
    </message>
    <message>
        <source>timers, in replayed graphs</source>
        <translation>计时器（在重放的 Graph 中）</translation>
    </message>
    <message>
        <source>%1, and perf events for loops</source>
        <translation>%1，循环用 perf 事件采样</translation>
    </message>
    <message>
        <source>%1, and timer signals for loops</source>
        <translation>%1，循环用定时器信号采样</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>%1, pinned</source>
        <translation>%1，已绑核</translation>
    </message>
    <message>
        <source>%1, not pinned</source>
        <translation>%1，未绑核</translation>
    </message>
    <message>
        <source>Caches</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>cold</source>
        <translation>冷</translation>
    </message>
    <message>
        <source>warm</source>
        <translation>热</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>测量方法</translation>
    </message>
    <message>
        <source>Processor</source>
        <translation>处理器</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Size %1</source>
        <translation>维度 %1</translation>
    </message>
    <message>
        <source>Wall time</source>
        <translation>墙钟时间</translation>
    </message>
    <message>
        <source>Profiling off</source>
        <translation>关闭性能分析时</translation>
    </message>
    <message>
        <source>Overhead</source>
        <translation>额外开销</translation>
    </message>
    <message numerus="yes">
        <source>%1%, median of %n pair(s)</source>
        <translation>
            <numerusform>%1%，%n 组对照的中位数</numerusform>
        </translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本数</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>In kernels</source>
        <translation>Kernel 耗时</translation>
    </message>
    <message>
        <source>%1 of wall time</source>
        <translation>占墙钟时间的 %1</translation>
    </message>
    <message>
        <source>Compile</source>
        <translation>编译</translation>
    </message>
    <message numerus="yes">
        <source>%1, with %n kernel(s) from the cache</source>
        <translation>
            <numerusform>%1，%n 个 Kernel 来自缓存</numerusform>
        </translation>
    </message>
    <message>
        <source>First run</source>
        <translation>首次运行</translation>
    </message>
    <message>
        <source>%1, with bounds checks</source>
        <translation>%1，含越界检查</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>机器</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试跑</translation>
    </message>
    <message>
        <source>Plain launches</source>
        <translation>普通启动</translation>
    </message>
    <message>
        <source>Graph replay</source>
        <translation>Graph 重放</translation>
    </message>
    <message>
        <source>Compiled for</source>
        <translation>编译目标</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>No difference of device, version or settings is recorded.</source>
        <translation>未记录到设备、版本或设置上的差异。</translation>
    </message>
    <message>
        <source>What differs</source>
        <translation>差异项</translation>
    </message>
    <message>
        <source>Before → after</source>
        <translation>之前 → 之后</translation>
    </message>
    <message numerus="yes">
        <source>%1: %2 over %n repeat(s)</source>
        <translation>
            <numerusform>%1：重复 %n 次，%2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n kernel(s) compiled for %1. Nothing has run.</source>
        <translation>
            <numerusform>已为 %1 编译 %n 个 Kernel。未运行。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n pass(es).</source>
        <translation>
            <numerusform>%n 个 Pass。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n frame(s). Nothing has run yet.</source>
        <translation>
            <numerusform>%n 个帧。尚未运行。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1. %n kind(s) of problem: see Problems.</source>
        <translation>
            <numerusform>%1。有 %n 类问题，详见“问题”。</numerusform>
        </translation>
    </message>
    <message>
        <source>result %1 differs from %2 (error %3, limit %4): at [%5] it is %6, and should be %7</source>
        <translation>结果 %1 与 %2 不同（误差 %3，限值 %4）：[%5] 处为 %6，应为 %7</translation>
    </message>
    <message>
        <source>%1 (%L2 lost)</source>
        <translation>%1（丢失 %L2 个）</translation>
    </message>
    <message numerus="yes">
        <source>%1 over %Ln run(s), one each %2 while timed</source>
        <translation>
            <numerusform>%Ln 次运行共 %1，计时期间每 %2 一个</numerusform>
        </translation>
    </message>
    <message>
        <source>; %L1 in maths calls of no known loop</source>
        <translation>；其中 %L1 个位于所属循环未知的数学函数调用中</translation>
    </message>
    <message>
        <source>Other processes took %1 of its time. Run it again when they have finished.</source>
        <translation>其他进程占用了其 %1 的时间。请在它们结束后重新运行。</translation>
    </message>
    <message>
        <source>The hypervisor gave %1 of its time to other virtual machines. Run it again later.</source>
        <translation>虚拟机管理程序把其 %1 的时间分给了其他虚拟机。请稍后重新运行。</translation>
    </message>
    <message>
        <source>A CPU quota stopped it for %1 of its time. Use fewer threads, or raise the quota.</source>
        <translation>CPU 配额使其在 %1 的时间里停止。请减少线程或提高配额。</translation>
    </message>
    <message>
        <source>This run is disturbed: the machine was too busy to trust its times. %1</source>
        <translation>此次运行受到干扰：机器过于繁忙，其时间不可信。%1</translation>
    </message>
    <message>
        <source>No change is reported, because a busy machine disturbed both runs.</source>
        <translation>机器繁忙干扰了两次运行，因此不报告变化。</translation>
    </message>
    <message>
        <source>No change is reported, because a busy machine disturbed the earlier run.</source>
        <translation>机器繁忙干扰了较早的运行，因此不报告变化。</translation>
    </message>
    <message>
        <source>No change is reported, because a busy machine disturbed the later run.</source>
        <translation>机器繁忙干扰了较晚的运行，因此不报告变化。</translation>
    </message>
    <message>
        <source>The range has no timed step and no sampled run, so no loop has a time in it.</source>
        <translation>该范围内没有计时的 Step，也没有采样的运行，因此没有循环的时间。</translation>
    </message>
    <message numerus="yes">
        <source>Totals in the range, on all threads: %1 of measured time, with %Ln sample(s).</source>
        <translation>
            <numerusform>范围内所有线程的合计：测得时间 %1，样本 %Ln 个。</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 × %2</source>
        <translation>%1 × %2</translation>
    </message>
    <message>
        <source>a device that is not understood</source>
        <translation>无法理解的设备</translation>
    </message>
    <message>
        <source>no GPU</source>
        <translation>无 GPU</translation>
    </message>
    <message>
        <source>These figures are of the %1 steps; the other phases are kept apart.</source>
        <translation>这些数字属于 %1 Step；其他阶段分开统计。</translation>
    </message>
    <message numerus="yes">
        <source>%Ln request(s) in prefill</source>
        <translation>
            <numerusform>%Ln 个 prefill 请求</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln request(s) in decode</source>
        <translation>
            <numerusform>%Ln 个 decode 请求</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln token(s)</source>
        <translation>
            <numerusform>%Ln 个 Token</numerusform>
        </translation>
    </message>
    <message>
        <source>The phase is %1.</source>
        <translation>阶段为 %1。</translation>
    </message>
    <message>
        <source>The phase is %1, and the median step has %2.</source>
        <translation>阶段为 %1，中位 Step 有 %2。</translation>
    </message>
    <message>
        <source>%1 of %2 ranks</source>
        <translation>%2 个 Rank 中的 %1 个</translation>
    </message>
    <message numerus="yes">
        <source>%n rank(s)</source>
        <translation>
            <numerusform>%n 个 Rank</numerusform>
        </translation>
    </message>
    <message>
        <source>no problems</source>
        <translation>未发现问题</translation>
    </message>
    <message numerus="yes">
        <source>%n kind(s) of problem</source>
        <translation>
            <numerusform>%n 类问题</numerusform>
        </translation>
    </message>
    <message>
        <source>No whole step: times are of the recording, %1.</source>
        <translation>没有完整的 Step：耗时按采集全程（%1）统计。</translation>
    </message>
    <message>
        <source>No whole step: times are of the range, %1.</source>
        <translation>没有完整的 Step：时间为该范围的，共 %1。</translation>
    </message>
    <message>
        <source>One step (%1) of %2.</source>
        <translation>1 个 Step（%1），耗时 %2。</translation>
    </message>
    <message>
        <source>%L1 steps (%2): median %3, p95 %4.</source>
        <translation>%L1 个 Step（%2）：中位数 %3，p95 %4。</translation>
    </message>
    <message>
        <source>%1 That is over all ranks.</source>
        <translation>%1统计涵盖所有 Rank。</translation>
    </message>
    <message>
        <source>%1 Each lasts until its work on the device ends.</source>
        <translation>%1每个 Step 持续到其设备任务结束。</translation>
    </message>
    <message>
        <source>%1 warm-up</source>
        <translation>%1 个预热</translation>
    </message>
    <message>
        <source>%1 cut off</source>
        <translation>%1 个被截断</translation>
    </message>
    <message>
        <source>%1 whose work is not all recorded</source>
        <translation>%1 个任务记录不全</translation>
    </message>
    <message>
        <source>%1 Left out: %2.</source>
        <translation>%1已排除：%2。</translation>
    </message>
    <message>
        <source>cut off</source>
        <translation>被截断</translation>
    </message>
    <message>
        <source>incomplete</source>
        <translation>不完整</translation>
    </message>
    <message>
        <source>warm-up</source>
        <translation>预热</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>排除原因</translation>
    </message>
    <message>
        <source>p50</source>
        <translation>p50</translation>
    </message>
    <message>
        <source>Side</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Slices: %1</source>
        <translation>切片数：%1</translation>
    </message>
    <message>
        <source>Async slices, in no row: %1</source>
        <translation>异步切片数（不计入任何行）：%1</translation>
    </message>
    <message>
        <source>Rows without start times: %1</source>
        <translation>没有开始时间的行数：%1</translation>
    </message>
    <message>
        <source>Problem %1</source>
        <translation>问题 %1</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>the run timed out after %1 s while %2</source>
        <translation>运行在 %1 秒后超时，当时正在%2</translation>
    </message>
    <message>
        <source>the run timed out: it made no progress for %1 s while %2</source>
        <translation>运行超时：%1 秒无进展，当时正在%2</translation>
    </message>
    <message>
        <source>. It may be an endless loop; if it only needs longer, raise the time limit (--timeout)</source>
        <translation>。可能是死循环；如果只是需要更长时间，请调高时间限制（--timeout）</translation>
    </message>
    <message>
        <source>. Raise the time limit (--timeout)</source>
        <translation>。请调高时间限制（--timeout）</translation>
    </message>
    <message>
        <source>the run crashed while %1: it ended with status %2</source>
        <translation>运行崩溃，当时正在%1。退出码：%2</translation>
    </message>
    <message>
        <source>it was killed, as happens when memory runs out</source>
        <translation>进程被强制终止，常见于内存耗尽</translation>
    </message>
    <message>
        <source>the run crashed while %1: %2</source>
        <translation>运行崩溃，当时正在%1。原因：%2</translation>
    </message>
    <message>
        <source>the run could not start: %1</source>
        <translation>无法开始运行：%1</translation>
    </message>
    <message>
        <source>blocker</source>
        <translation>阻碍项</translation>
    </message>
    <message>
        <source>Prints the program as TVMScript, in its own dialect.</source>
        <translation>以程序自身的方言输出 TVMScript。</translation>
    </message>
    <message>
        <source>Lays a profile from ONNX Runtime over a model.</source>
        <translation>将 ONNX Runtime 的 Profile 叠加到模型上。</translation>
    </message>
    <message>
        <source>Compiles each kernel for a GPU, which need not be here.</source>
        <translation>为 GPU 编译各 Kernel，本机无需有该 GPU。</translation>
    </message>
    <message>
        <source>With --cuda, gives a symbolic size its value. May be repeated.</source>
        <translation>与 --cuda 配合，为符号维度赋值。可多次指定。</translation>
    </message>
    <message>
        <source>A TVMScript file, an ONNX model or a saved run.</source>
        <translation>TVMScript 文件、ONNX 模型或运行记录。</translation>
    </message>
    <message>
        <source>Available</source>
        <translation>可用</translation>
    </message>
    <message>
        <source>Permutation</source>
        <translation>维度置换</translation>
    </message>
    <message>
        <source>Dynamic shapes</source>
        <translation>动态形状</translation>
    </message>
    <message>
        <source>Float16</source>
        <translation>Float16</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Of the window: en (the default), zh_CN or ko.</source>
        <translation>窗口语言：en（默认）、zh_CN 或 ko。</translation>
    </message>
    <message>
        <source>The PNG file to write.</source>
        <translation>要写入的 PNG 文件。</translation>
    </message>
    <message>
        <source>A program, a saved run, or traces.</source>
        <translation>程序、运行记录或 Trace。</translation>
    </message>
    <message>
        <source>The folder for what the script writes.</source>
        <translation>脚本的输出文件夹。</translation>
    </message>
    <message>
        <source>A JSON object with a list of steps.</source>
        <translation>包含步骤列表的 JSON 对象。</translation>
    </message>
    <message>
        <source>The device&apos;s peak in TFLOP/s, for every precision.</source>
        <translation>设备的峰值（TFLOP/s），用于所有精度。</translation>
    </message>
    <message>
        <source>The peak of the device&apos;s memory in GB/s.</source>
        <translation>设备内存的峰值带宽（GB/s）。</translation>
    </message>
    <message>
        <source>Multiplies the time of the slices whose names match, and of the work that they launch. 0.5 halves it, and 0 removes them. May be repeated.</source>
        <translation>将名称匹配的切片及其启动的工作的时间乘以系数。0.5 为减半，0 为去除。可重复使用。</translation>
    </message>
    <message>
        <source>The same for a class of kernels, such as gemm.</source>
        <translation>同上，作用于一类 Kernel，例如 gemm。</translation>
    </message>
    <message>
        <source>The same for the modules with this path, name or class.</source>
        <translation>同上，作用于具有此路径、名称或类的模块。</translation>
    </message>
    <message>
        <source>Launches take no time on the host, as in a CUDA graph.</source>
        <translation>启动在主机上不耗时，如同使用 CUDA Graph。</translation>
    </message>
    <message>
        <source>Nothing waits for communication.</source>
        <translation>没有任何工作等待通信。</translation>
    </message>
    <message>
        <source>Puts backward work under the module that caused it.</source>
        <translation>把反向工作放到引起它的模块之下。</translation>
    </message>
    <message>
        <source>Hides the modules that have less. Default: 1. JSON has them all.</source>
        <translation>隐藏占比更小的模块。默认：1。JSON 包含全部模块。</translation>
    </message>
    <message>
        <source>Gives the time by class, and how near each operator is to the peak.</source>
        <translation>给出各类别的时间，以及每个算子与峰值的差距。</translation>
    </message>
    <message>
        <source>Gives the forward and backward time of each module.</source>
        <translation>给出每个模块的前向和反向时间。</translation>
    </message>
    <message>
        <source>Predicts a step&apos;s time with some work made faster or removed.</source>
        <translation>预测加速或去除某些工作后一个 Step 的时间。</translation>
    </message>
    <message>
        <source>compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>above the roof</source>
        <translation>超过上限</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>估计值</translation>
    </message>
    <message>
        <source>at most</source>
        <translation>至多</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Could save</source>
        <translation>可节省</translation>
    </message>
    <message>
        <source>Of peak</source>
        <translation>占峰值</translation>
    </message>
    <message>
        <source>Bound</source>
        <translation>瓶颈</translation>
    </message>
    <message>
        <source>FLOP rate</source>
        <translation>FLOP 速率</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精度</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Without an operator</source>
        <translation>没有算子</translation>
    </message>
    <message>
        <source>Work without an operator</source>
        <translation>没有算子的工作</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>Graph</translation>
    </message>
    <message>
        <source>By phase</source>
        <translation>按阶段</translation>
    </message>
    <message>
        <source>other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>By step</source>
        <translation>按 Step</translation>
    </message>
    <message>
        <source>≥ %1</source>
        <translation>≥ %1</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Peaks, with those that you gave: %1.</source>
        <translation>峰值（含您给出的值）：%1。</translation>
    </message>
    <message>
        <source>Peaks of the %1: %2.</source>
        <translation>%1 的峰值：%2。</translation>
    </message>
    <message>
        <source>There is no GPU work, so the times are the host&apos;s, and the peaks are not known.</source>
        <translation>没有 GPU 工作，因此时间是主机的，峰值未知。</translation>
    </message>
    <message>
        <source>The trace does not name its device.</source>
        <translation>Trace 未给出设备名称。</translation>
    </message>
    <message>
        <source>The peaks of the %1 are not known.</source>
        <translation>%1 的峰值未知。</translation>
    </message>
    <message>
        <source>For shares of the peak, give your own peaks (in the window&apos;s two fields, or with --peak-tflops and --peak-gbps).</source>
        <translation>要得到占峰值的比例，请给出您自己的峰值（填入窗口中的两个输入框，或使用 --peak-tflops 和 --peak-gbps）。</translation>
    </message>
    <message>
        <source>A step has %1 of model work, in operators that take %2 of all work&apos;s time.</source>
        <translation>一个 Step 有 %1 的模型计算量，相关算子占全部工作时间的 %2。</translation>
    </message>
    <message>
        <source>The recording has %1 of model work, in operators that take %2 of all work&apos;s time.</source>
        <translation>整个记录有 %1 的模型计算量，相关算子占全部工作时间的 %2。</translation>
    </message>
    <message>
        <source>Model FLOPs utilisation: at least %1.</source>
        <translation>模型 FLOPs 利用率：至少 %1。</translation>
    </message>
    <message>
        <source>Model FLOPs utilisation: %1.</source>
        <translation>模型 FLOPs 利用率：%1。</translation>
    </message>
    <message>
        <source>The table of operators covers %1 of the time, %2 of %3.</source>
        <translation>算子表覆盖 %1 的时间，即 %3 中的 %2。</translation>
    </message>
    <message>
        <source>%1 has no recorded launch, as when it was queued before the recording.</source>
        <translation>有 %1 的工作没有启动记录，例如在记录开始前就已入队。</translation>
    </message>
    <message>
        <source>Some GEMMs, attention or convolutions have no rates. Their inputs do not settle their cost, or the recording lacks their types and settings, which PyTorch has from 2.1 on.</source>
        <translation>部分 GEMM、注意力或卷积没有速率。它们的输入不足以确定开销，或者记录缺少类型和设置（PyTorch 2.1 起才有）。</translation>
    </message>
    <message>
        <source>A row above the roof gets no share. Its data were in the cache, or it did less than its shapes suggest, or the peak is too low.</source>
        <translation>超过上限的行不给出比例。其数据在缓存中，或实际工作少于形状所示，或峰值过低。</translation>
    </message>
    <message>
        <source>Paged attention is counted as if every layer read the whole context. With sliding windows or a shared prefix, its rates are lower than shown.</source>
        <translation>分页注意力按每层都读取整个上下文计算。若有滑动窗口或共享前缀，其速率低于所示。</translation>
    </message>
    <message>
        <source>GEMM</source>
        <translation>GEMM</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Normalisation</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>Element-wise</source>
        <translation>逐元素</translation>
    </message>
    <message>
        <source>Reduction</source>
        <translation>归约</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>There are no kernels or operators to measure.</source>
        <translation>没有可测量的 Kernel 或算子。</translation>
    </message>
    <message>
        <source>By itself that would gain next to nothing, because something else sets the pace.</source>
        <translation>由于速度受其他因素限制，仅靠这一点几乎没有收益。</translation>
    </message>
    <message>
        <source>That could gain up to %1.</source>
        <translation>这最多可节省 %1。</translation>
    </message>
    <message>
        <source>That could gain up to %1, before something else sets the pace.</source>
        <translation>这最多可节省 %1，之后瓶颈会转到别处。</translation>
    </message>
    <message>
        <source>Recording Python stacks slows the host, so the gain may be larger without them.</source>
        <translation>记录 Python 调用栈会拖慢主机，因此不记录时收益可能更大。</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>收益</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Of that, recomputed</source>
        <translation>其中重计算</translation>
    </message>
    <message>
        <source>outside modules (loss, optimizer)</source>
        <translation>模块之外（损失、优化器）</translation>
    </message>
    <message>
        <source>backward of other operators</source>
        <translation>其他算子的反向</translation>
    </message>
    <message>
        <source>accumulating gradients</source>
        <translation>累加梯度</translation>
    </message>
    <message>
        <source>communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>replayed from a graph</source>
        <translation>由 Graph 重放</translation>
    </message>
    <message>
        <source>its launch is not recorded</source>
        <translation>其启动未被记录</translation>
    </message>
    <message>
        <source>Without a module</source>
        <translation>没有模块</translation>
    </message>
    <message>
        <source>recomputed in backward</source>
        <translation>在反向中重计算</translation>
    </message>
    <message>
        <source>Modules have %1 of the host&apos;s %2. Times are totals over all steps.</source>
        <translation>模块占主机 %2 中的 %1。时间为所有 Step 的总和。</translation>
    </message>
    <message>
        <source>Modules launched %1 of the device&apos;s %2. Times are totals over all steps.</source>
        <translation>设备的 %2 中有 %1 由模块启动。时间为所有 Step 的总和。</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>Captured as</source>
        <translation>捕获自</translation>
    </message>
    <message>
        <source>Forward operator</source>
        <translation>前向算子</translation>
    </message>
    <message>
        <source>Your code</source>
        <translation>您的代码</translation>
    </message>
    <message>
        <source>Library code</source>
        <translation>库代码</translation>
    </message>
    <message>
        <source>Ranks by steps</source>
        <translation>各 Rank 的各 Step</translation>
    </message>
    <message>
        <source>Own delay</source>
        <translation>自身延迟</translation>
    </message>
    <message>
        <source>Step time</source>
        <translation>Step 时间</translation>
    </message>
    <message>
        <source>To give replayed kernels their operators, shapes and modules, record the capture of their graphs too, and open both traces together.</source>
        <translation>要让重放的 Kernel 带上算子、形状和模块，请同时记录其 Graph 的捕获，并一起打开两个 Trace。</translation>
    </message>
    <message>
        <source>No capture has the kernels and the batch size of some replays.</source>
        <translation>没有哪个捕获与某些重放的 Kernel 和批大小相符。</translation>
    </message>
    <message>
        <source>No modules. Record with with_stack=True.</source>
        <translation>没有模块。请使用 with_stack=True 记录。</translation>
    </message>
    <message>
        <source>No modules. PyTorch&apos;s profiler records them with with_stack=True.</source>
        <translation>没有模块。PyTorch 的性能分析器在 with_stack=True 时记录它们。</translation>
    </message>
    <message>
        <source>Give the DataLoader more workers (num_workers), prefetch, or make each sample cheaper to load.</source>
        <translation>为 DataLoader 增加 worker（num_workers）、进行预取，或降低每个样本的加载开销。</translation>
    </message>
    <message>
        <source>Make the copy of %1 from pinned memory, with non_blocking=True.</source>
        <translation>让 %1 的拷贝来自锁页内存，并使用 non_blocking=True。</translation>
    </message>
    <message>
        <source>Record with with_stack=True to see which function calls it.</source>
        <translation>使用 with_stack=True 记录，可看到是哪个函数调用了它。</translation>
    </message>
    <message>
        <source>Use a fused optimizer (fused=True), which launches a few kernels for all parameters.</source>
        <translation>使用融合优化器（fused=True），它只用少量 Kernel 处理所有参数。</translation>
    </message>
    <message>
        <source>Check its efficiency. If it is far from the peak, try larger or better aligned shapes. If it is near the peak, only a lower precision helps.</source>
        <translation>查看其效率。若远低于峰值，可尝试更大或对齐更好的形状；若已接近，只有降低精度才有用。</translation>
    </message>
    <message>
        <source>Check its efficiency, and try another attention backend or a lower precision.</source>
        <translation>查看其效率，并尝试其他注意力后端或更低的精度。</translation>
    </message>
    <message>
        <source>Check its efficiency, and try the channels_last layout, cudnn.benchmark or a lower precision.</source>
        <translation>查看其效率，并尝试 channels_last 布局、cudnn.benchmark 或更低的精度。</translation>
    </message>
    <message>
        <source>It only moves data, so avoid the change of layout or type that needs it.</source>
        <translation>它只是搬运数据，因此应避免需要它的布局或类型转换。</translation>
    </message>
    <message>
        <source>Batches</source>
        <translation>批</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token 数</translation>
    </message>
    <message>
        <source>Per token</source>
        <translation>每 Token</translation>
    </message>
    <message>
        <source>Tokens a second</source>
        <translation>每秒 Token 数</translation>
    </message>
    <message>
        <source>An average step takes %1. Replayed unchanged, it takes %2 (error: %3).</source>
        <translation>平均一个 Step 耗时 %1。原样重放耗时 %2（误差：%3）。</translation>
    </message>
    <message>
        <source>The recording takes %1. Replayed unchanged, it takes %2 (error: %3).</source>
        <translation>整个记录耗时 %1。原样重放耗时 %2（误差：%3）。</translation>
    </message>
    <message>
        <source>There is no prediction. Much of the device&apos;s work has no recorded launch, so the trace does not say how the host and the device wait for each other.</source>
        <translation>无法预测。设备的许多工作没有启动记录，因此 Trace 无法说明主机与设备如何相互等待。</translation>
    </message>
    <message>
        <source>There is no prediction. Most of that time is on other threads than the one that runs the steps, and the trace does not say who waits for them.</source>
        <translation>无法预测。这些时间大多不在运行 Step 的线程上，而 Trace 未说明谁在等待那些线程。</translation>
    </message>
    <message>
        <source>Predicted: %1, a change of %2 (%3).</source>
        <translation>预测：%1，变化 %2（%3）。</translation>
    </message>
    <message>
        <source>%1 of this is waiting whose cause the trace does not give. The replay keeps those waits as they are.</source>
        <translation>其中 %1 是 Trace 未给出原因的等待。重放会原样保留这些等待。</translation>
    </message>
    <message>
        <source>Collectives keep their recorded times, including any wait for ranks that are not loaded.</source>
        <translation>集合通信保持记录的时间，其中包括对未加载 Rank 的等待。</translation>
    </message>
    <message>
        <source>Recording Python stacks slows the host, so it limits this prediction more than it would limit the program.</source>
        <translation>记录 Python 调用栈会拖慢主机，因此主机对此预测的限制大于对实际程序的限制。</translation>
    </message>
    <message>
        <source>The prediction leaves out %1 on other threads, since the trace does not say who waits for them.</source>
        <translation>预测未计入其他线程上的 %1，因为 Trace 未说明谁在等待它们。</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>切片数</translation>
    </message>
    <message>
        <source>Their time in a step</source>
        <translation>每 Step 中的时间</translation>
    </message>
    <message>
        <source>Their time</source>
        <translation>其时间</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>no launch overhead</source>
        <translation>无启动开销</translation>
    </message>
    <message>
        <source>communication fully hidden</source>
        <translation>通信完全隐藏</translation>
    </message>
    <message>
        <source>without %1</source>
        <translation>去除 %1</translation>
    </message>
    <message>
        <source>Part of training</source>
        <translation>训练阶段</translation>
    </message>
    <message>
        <source>That is more than the peak allows, so the peak or the count is wrong.</source>
        <translation>这超出了峰值所允许的量，因此峰值或计数有误。</translation>
    </message>
    <message>
        <source>Another %1 is in GEMMs, attention or convolutions whose FLOPs or peak are not known.</source>
        <translation>另有 %1 属于 FLOPs 或峰值未知的 GEMM、注意力或卷积。</translation>
    </message>
    <message>
        <source>No kernel or operator starts in the range.</source>
        <translation>没有 Kernel 或算子在此范围内开始。</translation>
    </message>
    <message>
        <source>Some replays are not joined, because several captures with different shapes fit them, or because the trace does not tell their parallel branches apart. Try only the capture of the batch size that was replayed.</source>
        <translation>某些重放未作关联，因为有多个形状不同的捕获都符合，或 Trace 无法区分其并行分支。请尝试只打开被重放的批大小对应的捕获。</translation>
    </message>
    <message>
        <source>Write results where they are needed, so that less is copied or filled.</source>
        <translation>把结果直接写到需要的位置，以减少拷贝或填充。</translation>
    </message>
    <message>
        <source>The trace does not say which streams wait for which, so that is inferred from the order and the times of their work.</source>
        <translation>Trace 未说明哪个流等待哪个流，因此这是根据其工作的顺序和时间推断的。</translation>
    </message>
    <message>
        <source>the processor time grew by %1, which is over the limit</source>
        <translation>处理器时间增加了 %1，超过了限值</translation>
    </message>
    <message>
        <source>Counts only a recording&apos;s samples under the operators that match.</source>
        <translation>只统计录制中位于匹配算子之下的样本。</translation>
    </message>
    <message>
        <source>Saves a perf.data as a recording, which opens without its binaries.</source>
        <translation>将 perf.data 保存为录制，无需二进制文件即可打开。</translation>
    </message>
    <message>
        <source>A saved run, a recording or a perf.data.</source>
        <translation>已保存的运行、录制或 perf.data。</translation>
    </message>
    <message>
        <source>The file in which to save the recording.</source>
        <translation>保存录制的文件。</translation>
    </message>
    <message>
        <source>Joins the trace that the command writes to this file or folder.</source>
        <translation>关联命令写入此文件或文件夹的跟踪。</translation>
    </message>
    <message>
        <source>Samples a running process until it ends, the command ends, or Ctrl+C.</source>
        <translation>对运行中的进程采样，直到它结束、命令结束或按下 Ctrl+C。</translation>
    </message>
    <message>
        <source>Samples for each second that a thread runs. Default: %1.</source>
        <translation>线程每运行一秒的样本数。默认：%1。</translation>
    </message>
    <message>
        <source>Default: auto, which uses the timer where perf events are denied.</source>
        <translation>默认：auto，perf 事件被拒绝时使用定时器。</translation>
    </message>
    <message>
        <source>The program, with its arguments.</source>
        <translation>程序及其参数。</translation>
    </message>
    <message>
        <source>recording; press Ctrl+C to stop</source>
        <translation>正在录制；按 Ctrl+C 停止</translation>
    </message>
    <message>
        <source>Leaves the text of source files out of the recording.</source>
        <translation>录制中不包含源文件的文本。</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
    <message>
        <source>Divides the time of a recording&apos;s trace, and not its samples.</source>
        <translation>划分录制中跟踪的时间，而不是样本。</translation>
    </message>
    <message>
        <source>Samples any program, and saves its functions and loops.</source>
        <translation>对任意程序采样，并保存其函数和循环。</translation>
    </message>
    <message>
        <source>Prints the loops of a saved run, a recording or a perf.data.</source>
        <translation>打印已保存的运行、录制或 perf.data 的循环。</translation>
    </message>
    <message>
        <source>Processor time under</source>
        <translation>处理器时间所属</translation>
    </message>
    <message>
        <source>%1 bit</source>
        <translation>%1 位</translation>
    </message>
    <message>
        <source>only after</source>
        <translation>仅之后有</translation>
    </message>
    <message>
        <source>only before</source>
        <translation>仅之前有</translation>
    </message>
    <message>
        <source>outside its loops</source>
        <translation>循环之外</translation>
    </message>
    <message>
        <source>Processor time: %1.</source>
        <translation>处理器时间：%1。</translation>
    </message>
    <message>
        <source>These are totals of one run each, so both must have done the same work. Drift of 10% between runs is assumed.</source>
        <translation>这些是各自一次运行的总计，因此两者必须做了相同的工作。假定两次运行之间有 10% 的漂移。</translation>
    </message>
    <message>
        <source>The samplers differ, and may not count the kernel&apos;s time alike.</source>
        <translation>采样器不同，对内核时间的统计可能不一致。</translation>
    </message>
    <message>
        <source>The processors differ.</source>
        <translation>处理器不同。</translation>
    </message>
    <message>
        <source>Self time of loops</source>
        <translation>循环的自身时间</translation>
    </message>
    <message>
        <source>There are no samples, although the program ran. The timer cannot be loaded into one that is linked statically or is setuid.</source>
        <translation>程序已运行，但没有样本。定时器无法载入静态链接或 setuid 的程序。</translation>
    </message>
    <message>
        <source>There are no samples: the program ended at once, or only waited.</source>
        <translation>没有样本：程序立即结束了，或者只是在等待。</translation>
    </message>
    <message>
        <source>%1 in %2, for %3 of processor time over %4.</source>
        <translation>%2中的 %1，在 %4 内共 %3 处理器时间。</translation>
    </message>
    <message numerus="yes">
        <source>%Ln sample(s)</source>
        <translation>
            <numerusform>%Ln 个样本</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln thread(s)</source>
        <translation>
            <numerusform>%Ln 个线程</numerusform>
        </translation>
    </message>
    <message>
        <source>Recorded by perf.</source>
        <translation>由 perf 录制。</translation>
    </message>
    <message>
        <source>Sampled with perf events.</source>
        <translation>使用 perf 事件采样。</translation>
    </message>
    <message>
        <source>Sampled with a preloaded timer, which takes fewer samples than perf events: %1.</source>
        <translation>使用预加载的定时器采样，样本数少于 perf 事件：%1。</translation>
    </message>
    <message>
        <source>It holds the command line, paths, the machine code of %1 and the text of %2.</source>
        <translation>其中包含命令行、路径、%1的机器码和 %2的文本。</translation>
    </message>
    <message numerus="yes">
        <source>%Ln function(s)</source>
        <translation>
            <numerusform>%Ln 个函数</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln source file(s)</source>
        <translation>
            <numerusform>%Ln 个源文件</numerusform>
        </translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Ended with</source>
        <translation>结束原因</translation>
    </message>
    <message>
        <source>In the kernel</source>
        <translation>在内核中</translation>
    </message>
    <message>
        <source>Trace&apos;s clock</source>
        <translation>跟踪的时钟</translation>
    </message>
    <message>
        <source>fitted to the samples, to within %1</source>
        <translation>已与样本拟合，误差在 %1 以内</translation>
    </message>
    <message>
        <source>The command ended with %1. The samples up to then are kept.</source>
        <translation>命令以 %1 结束。此前的样本已保留。</translation>
    </message>
    <message>
        <source>With so few samples, shares are rough. Record for longer, or raise --rate.</source>
        <translation>样本太少，占比只是粗略值。请延长录制时间或提高 --rate。</translation>
    </message>
    <message numerus="yes">
        <source>%Ln sample(s) or mapping(s) were lost, because they came faster than they were read.</source>
        <translation>
            <numerusform>有 %Ln 个样本或映射因产生快于读取而丢失。</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 of the processor time was in the kernel, as for page faults. It is charged to the code that entered the kernel.</source>
        <translation>%1 的处理器时间在内核中（例如缺页），已计入进入内核的代码。</translation>
    </message>
    <message>
        <source>%1 of the processor time was in the kernel, as for page faults. It is not sampled, and is in no share.</source>
        <translation>%1 的处理器时间在内核中（例如缺页），未被采样，也不计入任何占比。</translation>
    </message>
    <message>
        <source>The trace&apos;s clock is known only to within %1, so an operator that is not much longer may have its neighbours&apos; samples. Record more runs.</source>
        <translation>跟踪的时钟只能确定到 %1 以内，因此时长与此相近的算子可能含有相邻算子的样本。请录制更多次运行。</translation>
    </message>
    <message>
        <source>%1 of the stacks do not reach the start of their thread, so the totals of outer callers are lower bounds.</source>
        <translation>%1 的调用栈未到达线程起点，因此外层调用者的总计是下限。</translation>
    </message>
    <message numerus="yes">
        <source>Under %Ln call(s) of %1</source>
        <translation>
            <numerusform>在 %1 的 %Ln 次调用之下</numerusform>
        </translation>
    </message>
    <message>
        <source>In the range</source>
        <translation>范围内</translation>
    </message>
    <message>
        <source>in the range</source>
        <translation>范围内</translation>
    </message>
    <message numerus="yes">
        <source>%1: %Ln sample(s), for %2 of processor time on all threads.</source>
        <translation>
            <numerusform>%1：%Ln 个样本，所有线程共 %2 处理器时间。</numerusform>
        </translation>
    </message>
    <message>
        <source>No function has a hundredth of the samples.</source>
        <translation>没有函数占到样本的百分之一。</translation>
    </message>
    <message>
        <source>charged to the loops that call it</source>
        <translation>计入调用它的循环</translation>
    </message>
    <message>
        <source>waiting</source>
        <comment>of a loop that spins</comment>
        <translation>等待</translation>
    </message>
    <message numerus="yes">
        <source>%n version(s)</source>
        <translation>
            <numerusform>%n 个版本</numerusform>
        </translation>
    </message>
    <message>
        <source>calls %1</source>
        <translation>调用 %1</translation>
    </message>
    <message>
        <source>Native code under the operators</source>
        <translation>算子之下的本机代码</translation>
    </message>
    <message>
        <source>Operator and function</source>
        <translation>算子和函数</translation>
    </message>
    <message>
        <source>waiting for other threads</source>
        <translation>等待其他线程</translation>
    </message>
    <message>
        <source>Native code, summed over these steps and all threads</source>
        <translation>本机代码（这些步和所有线程的总和）</translation>
    </message>
    <message>
        <source>Native code, summed over all threads</source>
        <translation>本机代码（所有线程的总和）</translation>
    </message>
    <message>
        <source>No trace is joined. Record with --trace to see the code under each operator.</source>
        <translation>未关联跟踪。使用 --trace 录制即可查看每个算子之下的代码。</translation>
    </message>
    <message>
        <source>%1 of it ran under operators.</source>
        <translation>其中 %1 在算子之下运行。</translation>
    </message>
    <message>
        <source>%1 of the processor time has no samples. Threads and processes that end before their first sample are missed, so their code has too small a share.</source>
        <translation>%1 的处理器时间没有样本。在首次采样前就结束的线程和进程会被遗漏，因此其代码的占比偏小。</translation>
    </message>
    <message>
        <source>%1 of the samples ran on other threads during operators, but do not look like work for them, and are under none.</source>
        <translation>%1 的样本在算子运行期间位于其他线程，但不像是为这些算子所做的工作，因此不属于任何算子。</translation>
    </message>
    <message>
        <source>also in its caller&apos;s time</source>
        <translation>也计入其调用者的时间</translation>
    </message>
    <message>
        <source>Only the shares of loops are compared, since the two may have done different amounts of work. One was stopped or attached to, or they differ in how they ended or in their number of steps.</source>
        <translation>只比较各循环的占比，因为两者的工作量可能不同：其中一个被停止或是附加录制的，或者两者的结束方式或步数不同。</translation>
    </message>
    <message>
        <source>Gives a constant of the script another value. With several values, it times each. May be repeated.</source>
        <translation>为脚本中的常量指定另一个值。给出多个值时逐一计时。可重复使用。</translation>
    </message>
    <message>
        <source>%1 after %2 candidates. Ctrl+C stops and keeps the best.</source>
        <translation>%2 个候选之后为 %1。按 Ctrl+C 停止并保留最佳结果。</translation>
    </message>
    <message>
        <source>How long to search. Default: 30.</source>
        <translation>搜索时长。默认：30。</translation>
    </message>
    <message>
        <source>Keeps the scalar maths functions, and their exact results.</source>
        <translation>保留标量数学函数及其精确结果。</translation>
    </message>
    <message>
        <source>Writes the whole program, with the best schedule.</source>
        <translation>写出采用最佳调度的完整程序。</translation>
    </message>
    <message>
        <source>A TVMScript file.</source>
        <translation>一个 TVMScript 文件。</translation>
    </message>
    <message>
        <source>Applies steps such as split and reorder to a kernel&apos;s loops.</source>
        <translation>对 Kernel 的循环应用 split、reorder 等步骤。</translation>
    </message>
    <message>
        <source>Searches for the fastest schedule of a kernel.</source>
        <translation>为 Kernel 搜索最快的调度。</translation>
    </message>
    <message>
        <source>Saves one kernel of a model as a script of its own.</source>
        <translation>把模型中的一个 Kernel 保存为独立脚本。</translation>
    </message>
    <message>
        <source>trying schedules of %1, candidate %2</source>
        <translation>正在尝试 %1 的调度，第 %2 个候选</translation>
    </message>
    <message>
        <source>read and written</source>
        <translation>读写</translation>
    </message>
    <message>
        <source>written</source>
        <translation>写</translation>
    </message>
    <message>
        <source>read</source>
        <translation>读</translation>
    </message>
    <message>
        <source>%1, with no fixed stride</source>
        <translation>%1，步长不固定</translation>
    </message>
    <message>
        <source>%1, the same in every iteration</source>
        <translation>%1，每次迭代都相同</translation>
    </message>
    <message>
        <source>%1, with a stride of %2%3</source>
        <translation>%1，步长为 %2%3</translation>
    </message>
    <message>
        <source>Cycles</source>
        <translation>周期数</translation>
    </message>
    <message>
        <source>%1 for each iteration, at %2 GHz</source>
        <translation>每次迭代 %1，主频 %2 GHz</translation>
    </message>
    <message>
        <source>%1 cycles by LLVM MCA, set by %2</source>
        <translation>LLVM MCA 给出 %1 个周期，取决于 %2</translation>
    </message>
    <message>
        <source>Lower bound</source>
        <translation>下界</translation>
    </message>
    <message>
        <source>set by %1; how many iterations one trip does is not known</source>
        <translation>取决于 %1；机器循环每趟完成多少次迭代未知</translation>
    </message>
    <message>
        <source>Working set</source>
        <translation>工作集</translation>
    </message>
    <message>
        <source>%1, more than the last cache&apos;s %2</source>
        <translation>%1，超过末级缓存的 %2</translation>
    </message>
    <message>
        <source>%1, which fits the L%2 cache of %3</source>
        <translation>%1，可放入 %3 的 L%2 缓存</translation>
    </message>
    <message>
        <source>Not vectorised</source>
        <translation>未向量化</translation>
    </message>
    <message>
        <source>may save about %1% of the time</source>
        <translation>可能节省约 %1% 的时间</translation>
    </message>
    <message>
        <source>Hot loop</source>
        <translation>热点循环</translation>
    </message>
    <message>
        <source>Steps:</source>
        <translation>步骤：</translation>
    </message>
    <message>
        <source>Note: %1.</source>
        <translation>注意：%1。</translation>
    </message>
    <message>
        <source>%1 takes %2, and no schedule was faster.</source>
        <translation>%1 耗时 %2，没有更快的调度。</translation>
    </message>
    <message>
        <source>%1 went from %2 to %3, which is %4 times as fast.</source>
        <translation>%1 从 %2 降到 %3，速度是原来的 %4 倍。</translation>
    </message>
    <message>
        <source>Threads: %1. Candidates measured: %2. Ruled out without a run: %3.</source>
        <translation>线程数：%1。已测量的候选：%2。未运行即排除：%3。</translation>
    </message>
    <message>
        <source>Its results differ from the original&apos;s by a relative error of %1.</source>
        <translation>其结果与原程序的相对误差为 %1。</translation>
    </message>
    <message>
        <source>Candidates dropped because their results differed too much: %1.</source>
        <translation>因结果差异过大而舍弃的候选：%1。</translation>
    </message>
    <message>
        <source>The search was stopped early.</source>
        <translation>搜索已提前停止。</translation>
    </message>
    <message>
        <source>The machine was busy, so these times may be too long.</source>
        <translation>机器当时很忙，这些时间可能偏长。</translation>
    </message>
    <message>
        <source>wrong results</source>
        <translation>结果错误</translation>
    </message>
    <message>
        <source>the machine was busy</source>
        <translation>机器当时很忙</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Repeats</source>
        <translation>重复次数</translation>
    </message>
    <message>
        <source>Of the best</source>
        <translation>相对最佳</translation>
    </message>
    <message>
        <source>Legal</source>
        <translation>合法</translation>
    </message>
    <message>
        <source>The kernel to change. Default: main, or the only function.</source>
        <translation>要修改的 Kernel。默认：main，或唯一的函数。</translation>
    </message>
    <message>
        <source>A step such as &apos;split i 4&apos;, or several with semicolons between them. May be repeated.</source>
        <translation>一个步骤，如 &apos;split i 4&apos;，或用分号分隔的多个步骤。可重复使用。</translation>
    </message>
    <message>
        <source>Lists the usual steps on a loop, and says which are legal.</source>
        <translation>列出某个循环的常用步骤，并说明哪些合法。</translation>
    </message>
    <message>
        <source>Writes the whole program. Without it, the program is printed.</source>
        <translation>写出完整程序。不指定时打印程序。</translation>
    </message>
    <message>
        <source>Writes the steps as a script for TVM&apos;s Schedule.</source>
        <translation>把步骤写成供 TVM 的 Schedule 使用的脚本。</translation>
    </message>
    <message>
        <source>The kernel, under the name that profile gives its call.</source>
        <translation>Kernel，使用 profile 中其调用的名称。</translation>
    </message>
    <message>
        <source>Writes the script. Without it, the script is printed.</source>
        <translation>写出脚本。不指定时打印脚本。</translation>
    </message>
    <message>
        <source>costs up to %1% of the time</source>
        <translation>最多占去 %1% 的时间</translation>
    </message>
    <message>
        <source>Backends in order of preference; auto for the fastest at each operator; or onnxruntime for a whole model. Default: llvm.</source>
        <translation>按优先顺序列出的后端；auto 为每个算子选择最快的后端；onnxruntime 运行整个模型。默认：llvm。</translation>
    </message>
    <message>
        <source>Compares the results with the reference backend, or with onnxruntime if that is among the backends.</source>
        <translation>将结果与 reference 后端比较；若后端中包含 onnxruntime，则与其比较。</translation>
    </message>
    <message>
        <source>the check failed: the results %1</source>
        <translation>检查失败：结果%1</translation>
    </message>
    <message>
        <source>median step with profiling off</source>
        <translation>关闭性能分析时的中位步</translation>
    </message>
    <message>
        <source>Functions</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点数</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>The file names no module for the nodes that take %1 of the time, so their layers are inferred.</source>
        <translation>文件未给出占用 %1 时间的节点所属的模块，因此它们的层是推断得出的。</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>(outside any layer)</source>
        <translation>（不属于任何层）</translation>
    </message>
    <message>
        <source>fused</source>
        <translation>已融合</translation>
    </message>
    <message numerus="yes">
        <source>%1 for %n row(s)</source>
        <translation>
            <numerusform>%1（共 %n 行）</numerusform>
        </translation>
    </message>
    <message>
        <source>this work takes %1, and %2 in ONNX Runtime</source>
        <translation>这项工作耗时 %1，在 ONNX Runtime 中为 %2</translation>
    </message>
    <message>
        <source>not representative: %1</source>
        <translation>不具代表性：%1</translation>
    </message>
    <message>
        <source>ONNX Runtime has no node that is known to do this work.</source>
        <translation>ONNX Runtime 中没有已知执行这项工作的节点。</translation>
    </message>
    <message>
        <source>It was not recognised as a product, convolution or pooling.</source>
        <translation>未被识别为矩阵乘、卷积或池化。</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s times are from a whole run, which takes %1.</source>
        <translation>ONNX Runtime 的时间来自一次完整运行，其耗时为 %1。</translation>
    </message>
    <message>
        <source>Cheaper calls, which --json has too: %1</source>
        <translation>耗时更少的调用（--json 中也有）：%1</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s profiler</source>
        <translation>ONNX Runtime 的分析器</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>库</translation>
    </message>
    <message numerus="yes">
        <source>%1%, of %n run(s) against as many after them</source>
        <translation>
            <numerusform>%1%，%n 次运行与其后同样次数的运行相比</numerusform>
        </translation>
    </message>
    <message>
        <source>ONNX Runtime</source>
        <translation>ONNX Runtime</translation>
    </message>
    <message>
        <source>agree with %1 (error %2, limit %3)</source>
        <translation>与 %1 一致（误差 %2，上限 %3）</translation>
    </message>
    <message>
        <source>DIFFER from %1 (error %2, limit %3)</source>
        <translation>与 %1 不一致（误差 %2，上限 %3）</translation>
    </message>
    <message numerus="yes">
        <source>%1 over %Ln untimed run(s), one each %2</source>
        <translation>
            <numerusform>%1，来自 %Ln 次未计时的运行，每 %2 一个</numerusform>
        </translation>
    </message>
    <message>
        <source>the memory grew by %1, which is over the limit</source>
        <translation>内存增加了 %1，超过了上限</translation>
    </message>
    <message>
        <source>Compares the memory that is alive at the peak, and not time.</source>
        <translation>比较峰值时存活的内存，而不是时间。</translation>
    </message>
    <message>
        <source>The file to write: .json, .csv or .sqlite. Add .gz or .zst to compress JSON or CSV.</source>
        <translation>要写入的文件：.json、.csv 或 .sqlite。加上 .gz 或 .zst 可压缩 JSON 或 CSV。</translation>
    </message>
    <message>
        <source>Adds the marks and notes that you made on these files in the window.</source>
        <translation>加入你在窗口中为这些文件添加的标记和备注。</translation>
    </message>
    <message>
        <source>these files have no saved marks</source>
        <translation>这些文件没有已保存的标记</translation>
    </message>
    <message>
        <source>The moment whose memory is shown: peak, end, oom, a time from the start, or #N for the Nth event. Default: peak.</source>
        <translation>显示哪一时刻的内存：peak、end、oom、距开始的时间，或表示第 N 个事件的 #N。默认：peak。</translation>
    </message>
    <message>
        <source>The snapshot has no memory on any device.</source>
        <translation>快照中没有任何设备的内存。</translation>
    </message>
    <message>
        <source>stacks and memory snapshots were left out: open them on their own</source>
        <translation>已略去调用栈和内存快照：请单独打开它们</translation>
    </message>
    <message>
        <source>Divides the memory that is alive at the peak, and not time.</source>
        <translation>划分峰值时存活的内存，而不是时间。</translation>
    </message>
    <message>
        <source>Alone</source>
        <translation>单独运行</translation>
    </message>
    <message>
        <source>Kernels that Nsight Compute measured</source>
        <translation>Nsight Compute 测量过的内核</translation>
    </message>
    <message>
        <source>No kernel of the trace is in Nsight Compute&apos;s table.</source>
        <translation>跟踪中的内核都不在 Nsight Compute 的表中。</translation>
    </message>
    <message>
        <source>Same grid</source>
        <translation>网格相同</translation>
    </message>
    <message numerus="yes">
        <source>The median of %n launch(es) on the same grid</source>
        <translation>
            <numerusform>相同网格上 %n 次启动的中位数</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The median of %n launch(es), none known to have this grid</source>
        <translation>
            <numerusform>%n 次启动的中位数，无法确认其中有相同网格的</numerusform>
        </translation>
    </message>
    <message>
        <source>It ran out of memory at %1, on a request for %2.</source>
        <translation>在 %1 申请 %2 时内存耗尽。</translation>
    </message>
    <message>
        <source>The request came from %1.</source>
        <translation>该申请来自 %1。</translation>
    </message>
    <message>
        <source>%1 was allocated then, and the allocator held %2 more.</source>
        <translation>当时已分配 %1，分配器另外持有 %2。</translation>
    </message>
    <message>
        <source>The driver had %1 free.</source>
        <translation>驱动程序还有 %1 空闲。</translation>
    </message>
    <message>
        <source>It would not have fitted even without fragmentation.</source>
        <translation>即使没有碎片也放不下。</translation>
    </message>
    <message>
        <source>That is enough in all, but it was not in one piece.</source>
        <translation>总量足够，但不是连续的一块。</translation>
    </message>
    <message>
        <source>Try PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True.</source>
        <translation>请尝试 PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True。</translation>
    </message>
    <message>
        <source>That is the last of %L1 failed requests.</source>
        <translation>这是 %L1 次失败申请中的最后一次。</translation>
    </message>
    <message numerus="yes">
        <source>At the dump, %1 is allocated, and %Ln segment(s) reserve %2.</source>
        <translation>
            <numerusform>转储时已分配 %1，%Ln 个段共保留 %2。</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 of the free memory lies between live blocks, and the largest free block has %2.</source>
        <translation>空闲内存中有 %1 夹在存活的块之间，最大的空闲块为 %2。</translation>
    </message>
    <message>
        <source>event %L1</source>
        <translation>事件 %L1</translation>
    </message>
    <message>
        <source>At %1, %2 is allocated.</source>
        <translation>在 %1，已分配 %2。</translation>
    </message>
    <message>
        <source>The snapshot has no history, so the peak is not known. Call torch.cuda.memory._record_memory_history() before the work.</source>
        <translation>快照没有历史记录，因此峰值未知。请在工作开始前调用 torch.cuda.memory._record_memory_history()。</translation>
    </message>
    <message>
        <source>%1 was allocated before the history begins.</source>
        <translation>有 %1 是在历史记录开始之前分配的。</translation>
    </message>
    <message>
        <source>Allocated by</source>
        <translation>分配者</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>块</translation>
    </message>
    <message>
        <source>No recorded stack</source>
        <translation>没有记录调用栈</translation>
    </message>
    <message>
        <source>All others</source>
        <translation>其余全部</translation>
    </message>
    <message>
        <source>earlier</source>
        <translation>更早</translation>
    </message>
    <message>
        <source>Freed at</source>
        <translation>释放于</translation>
    </message>
    <message>
        <source>never</source>
        <translation>从未</translation>
    </message>
    <message>
        <source>Innermost frame</source>
        <translation>最内层帧</translation>
    </message>
    <message>
        <source>Segment</source>
        <translation>段</translation>
    </message>
    <message>
        <source>Pool</source>
        <translation>池</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Largest free block</source>
        <translation>最大空闲块</translation>
    </message>
    <message>
        <source>Fragmentation</source>
        <translation>碎片率</translation>
    </message>
    <message numerus="yes">
        <source>TensorRT: %1, mean of %n run(s); %2 is on the model&apos;s nodes. Fused: %3. Unmatched: %4 of the profile, %5 of the model.</source>
        <translation>
            <numerusform>TensorRT：%1，%n 次运行的平均值；%2 落在模型的节点上。已融合：%3。未匹配：剖析中 %4 个，模型中 %5 个。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln event(s), with a peak of %1</source>
        <translation>
            <numerusform>%Ln 个事件，峰值为 %1</numerusform>
        </translation>
    </message>
    <message>
        <source>No stack has changed.</source>
        <translation>没有调用栈发生变化。</translation>
    </message>
    <message>
        <source>Allocated in</source>
        <translation>分配位置</translation>
    </message>
    <message>
        <source>Called from</source>
        <translation>调用方</translation>
    </message>
    <message>
        <source>Share before</source>
        <translation>之前的占比</translation>
    </message>
    <message>
        <source>Share after</source>
        <translation>之后的占比</translation>
    </message>
    <message>
        <source>Stacks: %L1. Their counts total %2, and the file gives no unit.</source>
        <translation>调用栈：%L1。计数合计 %2，文件没有给出单位。</translation>
    </message>
    <message>
        <source>Stacks: %L1. They total %2.</source>
        <translation>调用栈：%L1。合计 %2。</translation>
    </message>
    <message>
        <source>Samples: %L1. Stacks: %L2. They total %3.</source>
        <translation>样本：%L1。调用栈：%L2。合计 %3。</translation>
    </message>
    <message>
        <source>The total goes from %1 to %2 (%3).</source>
        <translation>总量从 %1 变为 %2（%3）。</translation>
    </message>
    <message>
        <source>The files do not say whether both did the same work. If they did not, compare the shares.</source>
        <translation>文件没有说明两者的工作量是否相同。如果不同，请比较占比。</translation>
    </message>
    <message>
        <source>Open sampled stacks: a folded, speedscope or pprof file.</source>
        <translation>请打开采样调用栈：folded、speedscope 或 pprof 文件。</translation>
    </message>
    <message>
        <source>With what it calls</source>
        <translation>含其调用的函数</translation>
    </message>
    <message>
        <source>The backward pass has no Python frames. To see what it allocates, record the history with stacks=&quot;all&quot;.</source>
        <translation>反向传播没有 Python 栈帧。若要查看它分配了什么，请用 stacks=&quot;all&quot; 记录历史。</translation>
    </message>
    <message>
        <source>Kernels under %1 have %2 of the time in kernels, and their times are upper bounds. A timer adds about 2.5 µs, and also the launch if the GPU was idle. A graph replay without timers shows what they take together.</source>
        <translation>短于 %1 的内核占内核时间的 %2，它们的时间只是上限。计时器会增加约 2.5 µs；若 GPU 空闲，还会计入启动时间。不带计时器的图重放可显示它们的总耗时。</translation>
    </message>
    <message>
        <source>the wait in %1</source>
        <translation>%1 中的等待</translation>
    </message>
    <message>
        <source>One SELECT over the tables slice, step, gap, collective, flow, counter and metadata.</source>
        <translation>对 slice、step、gap、collective、flow、counter 和 metadata 表的一条 SELECT。</translation>
    </message>
    <message>
        <source>The HTML file to write.</source>
        <translation>要写入的 HTML 文件。</translation>
    </message>
    <message>
        <source>Compares with this earlier trace, run or folder.</source>
        <translation>与这个较早的跟踪、运行或文件夹比较。</translation>
    </message>
    <message>
        <source>Answers SQL about a trace&apos;s slices, steps and gaps.</source>
        <translation>用 SQL 查询跟踪的切片、步骤和间隙。</translation>
    </message>
    <message>
        <source>Writes the findings, tables and charts as one HTML file.</source>
        <translation>把发现、表格和图表写成一个 HTML 文件。</translation>
    </message>
    <message numerus="yes">
        <source>%1 and %n more</source>
        <translation>
            <numerusform>%1 及另外 %n 个</numerusform>
        </translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Loops</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>Find a name</source>
        <translation>查找名称</translation>
    </message>
    <message>
        <source>Python frames</source>
        <translation>Python 栈帧</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Click a box to zoom to it. Drag to pan, and hold Ctrl and scroll to zoom.</source>
        <translation>点击方框可放大。拖动可平移，按住 Ctrl 滚动可缩放。</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Unless they show both, the sections below are of the later one.</source>
        <translation>除非同时显示两者，以下各节都针对较晚的一个。</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>The whole recording, since it has no steps.</source>
        <translation>整个记录，因为它没有步骤。</translation>
    </message>
    <message>
        <source>The median step of each side, at one scale.</source>
        <translation>双方的中位步骤，比例相同。</translation>
    </message>
    <message>
        <source>The median step, %1, until its work ends.</source>
        <translation>中位步骤 %1，直到其工作结束。</translation>
    </message>
    <message numerus="yes">
        <source>The shortest %Ln slice(s) are left out, so a gap here may not be one.</source>
        <translation>
            <numerusform>最短的 %Ln 个切片已省略，因此这里的间隙未必真是间隙。</numerusform>
        </translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>The processor time, by function and loop.</source>
        <translation>按函数和循环划分的处理器时间。</translation>
    </message>
    <message>
        <source>The device&apos;s time, under the calls that launched it.</source>
        <translation>设备时间，归在启动它的调用之下。</translation>
    </message>
    <message>
        <source>The host&apos;s time.</source>
        <translation>主机时间。</translation>
    </message>
    <message>
        <source>It is that of an average step.</source>
        <translation>这是平均一步的时间。</translation>
    </message>
    <message>
        <source>Orange has grown, and blue has shrunk.</source>
        <translation>橙色表示增加，蓝色表示减少。</translation>
    </message>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>效率</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>%1 against %2</source>
        <translation>%1 对比 %2</translation>
    </message>
    <message>
        <source>Performance report</source>
        <translation>性能报告</translation>
    </message>
    <message numerus="yes">
        <source>%Ln more row(s) are left out.</source>
        <translation>
            <numerusform>另有 %Ln 行已省略。</numerusform>
        </translation>
    </message>
    <message>
        <source>No rows.</source>
        <translation>没有行。</translation>
    </message>
    <message numerus="yes">
        <source>Only the first %Ln row(s) are shown.</source>
        <translation>
            <numerusform>只显示前 %Ln 行。</numerusform>
        </translation>
    </message>
    <message>
        <source>Runs a query that comes with Loopscope: %1.</source>
        <translation>运行 Loopscope 自带的查询：%1。</translation>
    </message>
    <message>
        <source>No FLOPs. The trace has shapes, but Loopscope has no formula for its operators. For ONNX Runtime&apos;s profile, open the model together with it.</source>
        <translation>没有 FLOP 数。跟踪有形状，但 Loopscope 没有其算子的公式。对于 ONNX Runtime 的性能文件，请将模型与它一起打开。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>%1 (%2).</source>
        <translation>%1（%2）。</translation>
    </message>
    <message>
        <source>These are the runs with profiling off. The tables give no changes, because their times include the different overheads of two profilers.</source>
        <translation>这些是关闭性能分析时的运行。表格不给出变化，因为其中的时间包含两种分析器各不相同的开销。</translation>
    </message>
    <message>
        <source>These times include the different overheads of two profilers, so no change is confirmed. Compare the whole runs to get their times with profiling off.</source>
        <translation>这些时间包含两种分析器各不相同的开销，因此无法确认任何变化。请比较完整的运行，以得到关闭性能分析时的时间。</translation>
    </message>
    <message>
        <source>%1 is not confirmed, because a machine can drift this far between two runs</source>
        <translation>%1未得到确认，因为机器在两次运行之间可能漂移这么多</translation>
    </message>
    <message>
        <source>the change is not tested</source>
        <translation>该变化未经检验</translation>
    </message>
    <message>
        <source>Estimate</source>
        <translation>估计值</translation>
    </message>
    <message>
        <source>%1. The loop is faster, so this is no bound on this processor</source>
        <translation>%1。该循环比它更快，因此在这颗处理器上它不是下界</translation>
    </message>
    <message>
        <source>stride</source>
        <comment>a kind of advice</comment>
        <translation>跨步访问</translation>
    </message>
    <message>
        <source>cache capacity</source>
        <comment>a kind of advice</comment>
        <translation>缓存容量</translation>
    </message>
    <message>
        <source>dependence chain</source>
        <comment>a kind of advice</comment>
        <translation>依赖链</translation>
    </message>
    <message>
        <source>scalar maths</source>
        <comment>a kind of advice</comment>
        <translation>标量数学函数</translation>
    </message>
    <message>
        <source>not vectorised</source>
        <comment>a kind of advice</comment>
        <translation>未向量化</translation>
    </message>
    <message>
        <source>aliasing</source>
        <comment>a kind of advice</comment>
        <translation>指针别名</translation>
    </message>
    <message>
        <source>gather</source>
        <comment>a kind of advice</comment>
        <translation>聚集访问</translation>
    </message>
    <message>
        <source>division</source>
        <comment>a kind of advice</comment>
        <translation>除法</translation>
    </message>
    <message>
        <source>register spills</source>
        <comment>a kind of advice</comment>
        <translation>寄存器溢出</translation>
    </message>
    <message>
        <source>thread imbalance</source>
        <comment>a kind of advice</comment>
        <translation>线程负载不均</translation>
    </message>
    <message>
        <source>short parallel loop</source>
        <comment>a kind of advice</comment>
        <translation>并行循环过短</translation>
    </message>
    <message>
        <source>race</source>
        <comment>a kind of advice</comment>
        <translation>数据竞争</translation>
    </message>
    <message>
        <source>other</source>
        <comment>a kind of advice</comment>
        <translation>其他</translation>
    </message>
    <message>
        <source>to try it: loopscope schedule %1</source>
        <translation>试用方法：loopscope schedule %1</translation>
    </message>
    <message numerus="yes">
        <source>ONNX Runtime does the work of %n call(s) in %1, as %2. Here it takes %3. Both are times within a whole run.</source>
        <translation>
            <numerusform>ONNX Runtime 以 %2 完成 %n 次调用的工作，耗时 %1。此处耗时 %3。两者都是整次运行中的时间。</numerusform>
        </translation>
    </message>
    <message>
        <source>Each kernel alone, with warm caches. In all: %1.</source>
        <translation>每个 Kernel 单独运行，缓存已预热。合计：%1。</translation>
    </message>
    <message>
        <source>The machine was busy, so no winner can be trusted.</source>
        <translation>机器当时繁忙，因此胜出者均不可信。</translation>
    </message>
    <message>
        <source>No shapes. The profiler recorded none.</source>
        <translation>没有 shape。分析器没有记录。</translation>
    </message>
    <message>
        <source>Warm up before recording. If it recurs, find what changes between calls (TORCH_LOGS=recompiles shows it), and pad shapes or mark them as dynamic.</source>
        <translation>请在采集前预热。若反复出现，请找出各次调用之间的差异（TORCH_LOGS=recompiles 可显示），并填充 shape 或将其标记为动态。</translation>
    </message>
    <message>
        <source>Warm up before recording. If it recurs, find what changes between calls (JAX_LOG_COMPILES=1 shows it), and pad shapes to a few sizes.</source>
        <translation>请在采集前预热。若反复出现，请找出各次调用之间的差异（JAX_LOG_COMPILES=1 可显示），并将 shape 填充到少数几种大小。</translation>
    </message>
    <message>
        <source>Warm up before recording. If it recurs, find what changes between calls, and pad shapes to a few sizes.</source>
        <translation>请在采集前预热。若反复出现，请找出各次调用之间的差异，并将 shape 填充到少数几种大小。</translation>
    </message>
    <message>
        <source>torch.compile can fuse kernels.</source>
        <translation>torch.compile 可以融合 Kernel。</translation>
    </message>
    <message>
        <source>XLA fuses only within one jitted function.</source>
        <translation>XLA 只在同一个 jit 函数内部融合。</translation>
    </message>
    <message>
        <source>The option --cuda-graph replays the launches as a graph.</source>
        <translation>选项 --cuda-graph 会以图的形式重放这些启动。</translation>
    </message>
    <message>
        <source>A call such as .item(), .cpu() or synchronize() waits until the device has finished.</source>
        <translation>.item()、.cpu() 或 synchronize() 之类的调用会一直等到设备完成。</translation>
    </message>
    <message>
        <source>A call such as block_until_ready() or device_get() waits until the device has finished.</source>
        <translation>block_until_ready() 或 device_get() 之类的调用会一直等到设备完成。</translation>
    </message>
    <message>
        <source>Reading a result on the host waits until the device has finished.</source>
        <translation>在主机上读取结果会一直等到设备完成。</translation>
    </message>
    <message>
        <source>Load data in parallel, prefetch, or make each sample cheaper to load.</source>
        <translation>并行加载数据、预取，或降低每个样本的加载开销。</translation>
    </message>
    <message>
        <source>That is Loopscope&apos;s own work between calls, so fewer, larger calls save it.</source>
        <translation>这是 Loopscope 在调用之间自身的工作，使用更少、更大的调用即可节省。</translation>
    </message>
    <message>
        <source>The host waits whenever it needs a result: at the end of a step, and before a call that does not run on the GPU. Only the second can be avoided.</source>
        <translation>主机每当需要结果时都会等待：在 Step 结束时，以及在不在 GPU 上运行的调用之前。只有后者可以避免。</translation>
    </message>
    <message>
        <source>Make the copy of %1 asynchronous, and from pinned memory.</source>
        <translation>让 %1 的拷贝异步进行，并使用锁页内存。</translation>
    </message>
    <message>
        <source>Remove %1, or do it less often or later.</source>
        <translation>去掉 %1，或减少、推迟它。</translation>
    </message>
    <message>
        <source>For the host&apos;s wait, see the remedy above.</source>
        <translation>关于主机的等待，请见上文的对策。</translation>
    </message>
    <message>
        <source>Use a fused optimizer, which launches a few kernels for all parameters.</source>
        <translation>使用融合的优化器，它只需为所有参数启动少量 Kernel。</translation>
    </message>
    <message>
        <source>Launch fewer, larger kernels: fuse them, replay them as a graph, or use a larger batch.</source>
        <translation>启动更少、更大的 Kernel：重放图、融合它们，或使用更大的批。</translation>
    </message>
    <message>
        <source>Check its efficiency, and try another layout of its tensors or a lower precision.</source>
        <translation>查看它的效率，并尝试其他张量布局或更低的精度。</translation>
    </message>
    <message>
        <source>It mostly moves memory, so fuse it with its neighbours.</source>
        <translation>它主要在搬运内存，因此可将它与相邻 Kernel 融合。</translation>
    </message>
    <message>
        <source>Fuse kernels, so that there are fewer gaps.</source>
        <translation>融合 Kernel，以减少间隙。</translation>
    </message>
    <message>
        <source>Each step copies the program&apos;s parameters and results. Make the weights constants, which are copied only once.</source>
        <translation>每个 Step 都会拷贝程序的参数和结果。请把权重改为常量，常量只拷贝一次。</translation>
    </message>
    <message>
        <source>The backends were chosen by their times, so that choice cannot be trusted either.</source>
        <translation>后端是按其耗时选出的，因此该选择同样不可信。</translation>
    </message>
    <message>
        <source>No change of a call or a loop is reported, because the two profilers add different overheads. With profiling off, the median step goes from %1 to %2.</source>
        <translation>不报告调用或循环的变化，因为两种分析器带来的开销不同。关闭性能分析时，Step 中位数从 %1 变为 %2。</translation>
    </message>
    <message>
        <source>Spans that the profiler marks, which are not work: %1</source>
        <translation>分析器标记的区间，并非实际工作：%1</translation>
    </message>
    <message>
        <source>The times of classes and operators are totals over all steps, including any warm-up.</source>
        <translation>类别和算子的时间是所有 Step（包括预热）的总和。</translation>
    </message>
    <message>
        <source>That could gain up to %1, because it would remove other delays too.</source>
        <translation>这样最多可节省 %1，因为它还会消除其他延迟。</translation>
    </message>
    <message>
        <source>Its results are identical to the original&apos;s.</source>
        <translation>其结果与原始版本完全相同。</translation>
    </message>
    <message>
        <source>The whole step</source>
        <translation>整个 Step</translation>
    </message>
    <message>
        <source>GPU busy in it</source>
        <translation>其中 GPU 忙碌</translation>
    </message>
    <message numerus="yes">
        <source>%n operator(s) ran with different shapes</source>
        <translation>
            <numerusform>%n 个算子以不同的形状运行</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 on the host, over all shapes</source>
        <translation>主机上的 %1，所有形状合计</translation>
    </message>
    <message>
        <source>On the host, without background threads</source>
        <translation>主机上，不含后台线程</translation>
    </message>
    <message>
        <source>Most of this is %1 in a single call of %2. The first launch of a kernel loads its code, so warm up and record more steps to see whether it recurs.</source>
        <translation>其中大部分是 %2 的一次调用，耗时 %1。内核首次启动时会加载其代码，因此请先预热并录制更多 Step，看它是否再次出现。</translation>
    </message>
    <message>
        <source>The cause may instead be waiting for Python&apos;s interpreter lock, because another thread runs Python for %1, for example in %2. Record without that thread to check.</source>
        <translation>原因也可能是在等待 Python 的解释器锁，因为另一个线程运行 Python 达 %1，例如在 %2 中。请在没有该线程的情况下录制以确认。</translation>
    </message>
    <message>
        <source>PyTorch leaves out CPU memory that was allocated before profiling, such as weights.</source>
        <translation>PyTorch 不计入在性能分析开始前分配的 CPU 内存，例如权重。</translation>
    </message>
    <message>
        <source>The trace has Python stacks, so that thread runs native code or waits for another thread. See on the timeline what the other threads do at that time.</source>
        <translation>跟踪中已有 Python 调用栈，因此该线程在运行原生代码或在等待另一个线程。请在时间线上查看其他线程当时在做什么。</translation>
    </message>
    <message>
        <source>Each node counts with its median time, so the shares leave out stalls and may not add up. A rate counts only products and convolutions.</source>
        <translation>每个节点按其耗时的中位数计，因此占比不含停顿，合计可能不是 100%。速率只计入矩阵乘法和卷积。</translation>
    </message>
</context>
<context>
    <name>Errors</name>
    <message>
        <source>nothing has been measured</source>
        <translation>尚未测量任何内容</translation>
    </message>
    <message>
        <source>there is no run or trace to pin</source>
        <translation>没有可固定的运行记录或 Trace</translation>
    </message>
    <message>
        <source>no range is selected</source>
        <translation>未选中任何范围</translation>
    </message>
    <message>
        <source>no slice is selected</source>
        <translation>未选中任何切片</translation>
    </message>
    <message>
        <source>the search has no matches</source>
        <translation>搜索没有匹配项</translation>
    </message>
    <message>
        <source>the selected slice has no such neighbour or link</source>
        <translation>所选切片没有这样的相邻切片或关联</translation>
    </message>
    <message>
        <source>nothing on the timeline is selected</source>
        <translation>时间线上没有选中任何内容</translation>
    </message>
    <message>
        <source>no track is named, and no slice is selected</source>
        <translation>未指定轨道，也未选中切片</translation>
    </message>
    <message>
        <source>the program dot did not start; install Graphviz</source>
        <translation>无法启动 dot 程序；请安装 Graphviz</translation>
    </message>
    <message>
        <source>the name must end in .png, .svg or .pdf</source>
        <translation>文件名必须以 .png、.svg 或 .pdf 结尾</translation>
    </message>
</context>
<context>
    <name>GraphPainter</name>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message numerus="yes">
        <source>%Ln node(s)</source>
        <translation>
            <numerusform>%Ln 个节点</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 of a step</source>
        <translation>每 Step 耗时及占比：%1</translation>
    </message>
    <message>
        <source>No time of its own: it is fused, or does no work</source>
        <translation>没有自身耗时：已被融合或不做计算</translation>
    </message>
    <message>
        <source>A double click or Enter opens and folds it</source>
        <translation>双击或按 Enter 可展开/折叠</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>Layouts</name>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Structure</source>
        <translation>结构</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Breakdown</source>
        <translation>分解</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
</context>
<context>
    <name>Prompts</name>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open a Folder of Traces</source>
        <translation>打开 Trace 文件夹</translation>
    </message>
    <message>
        <source>Save Run</source>
        <translation>保存运行记录</translation>
    </message>
    <message>
        <source>Saved runs (*.json)</source>
        <translation>运行记录 (*.json)</translation>
    </message>
    <message>
        <source>Save Timeline as Picture</source>
        <translation>将时间线保存为图片</translation>
    </message>
    <message>
        <source>PNG (*.png)</source>
        <translation>PNG (*.png)</translation>
    </message>
    <message>
        <source>SVG (*.svg)</source>
        <translation>SVG (*.svg)</translation>
    </message>
    <message>
        <source>PDF (*.pdf)</source>
        <translation>PDF (*.pdf)</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Only the selected &amp;range, on its tracks</source>
        <translation>仅限所选范围及其轨道(&amp;R)</translation>
    </message>
    <message>
        <source>Only the tracks that pass the &amp;filter</source>
        <translation>仅限符合筛选条件的轨道(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Leave out host names, user paths and environment variables</source>
        <translation>去除主机名、用户路径和环境变量(&amp;L)</translation>
    </message>
    <message>
        <source>Chrome JSON (*.json)</source>
        <translation>Chrome JSON (*.json)</translation>
    </message>
    <message>
        <source>CSV (*.csv)</source>
        <translation>CSV (*.csv)</translation>
    </message>
    <message>
        <source>SQLite (*.sqlite)</source>
        <translation>SQLite (*.sqlite)</translation>
    </message>
    <message>
        <source>Choose the Earlier Trace or Run</source>
        <translation>选择较早的 Trace 或运行记录</translation>
    </message>
    <message>
        <source>Find them</source>
        <translation>自动查找</translation>
    </message>
    <message>
        <source>Those that stand out</source>
        <translation>自动（明显偏慢的）</translation>
    </message>
    <message>
        <source>Choose Steps</source>
        <translation>选择 Step</translation>
    </message>
    <message>
        <source>Steps are slices whose &amp;name starts with:</source>
        <translation>Step 切片的名称前缀(&amp;N)：</translation>
    </message>
    <message>
        <source>&amp;Warm-up steps:</source>
        <translation>预热 Step 数(&amp;W)：</translation>
    </message>
    <message>
        <source>Add Note</source>
        <translation>添加备注</translation>
    </message>
    <message>
        <source>A note on the selection, to come back with this trace:</source>
        <translation>为所选内容添加备注，下次打开此 Trace 时仍会显示：</translation>
    </message>
    <message>
        <source>Find Track</source>
        <translation>查找轨道</translation>
    </message>
    <message>
        <source>Which File to Shift</source>
        <translation>选择要偏移的文件</translation>
    </message>
    <message>
        <source>Shift in Time</source>
        <translation>时间偏移</translation>
    </message>
    <message>
        <source>From where its clock puts it, such as 1.5 ms or -20 us:</source>
        <translation>相对其自身时钟的偏移量，如 1.5 ms 或 -20 us：</translation>
    </message>
    <message>
        <source>Go to View</source>
        <translation>转到视图</translation>
    </message>
    <message>
        <source>A regular expression</source>
        <translation>正则表达式</translation>
    </message>
    <message>
        <source>More kernels that &amp;communicate:</source>
        <translation>其他通信 Kernel(&amp;C)：</translation>
    </message>
    <message>
        <source>Add the Trace of the Graphs&apos; Capture</source>
        <translation>添加 Graph 捕获的 Trace</translation>
    </message>
    <message>
        <source>Save Recording</source>
        <translation>保存录制</translation>
    </message>
    <message>
        <source>Include the &amp;source files</source>
        <translation>包含源文件(&amp;S)</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>Tune %1</source>
        <translation>调优 %1</translation>
    </message>
    <message>
        <source> s</source>
        <translation> 秒</translation>
    </message>
    <message>
        <source>Allow &amp;vector maths functions, whose last bits may differ</source>
        <translation>允许向量数学函数，其末位可能不同(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Search for</source>
        <translation>搜索时长(&amp;S)</translation>
    </message>
    <message>
        <source>Save Script</source>
        <translation>保存脚本</translation>
    </message>
    <message>
        <source>Python scripts (*.py)</source>
        <translation>Python 脚本 (*.py)</translation>
    </message>
    <message>
        <source>Export Steps to TVM</source>
        <translation>将步骤导出到 TVM</translation>
    </message>
    <message>
        <source>Save Kernel</source>
        <translation>保存 Kernel</translation>
    </message>
    <message>
        <source>Run on ONNX Runtime</source>
        <translation>在 ONNX Runtime 上运行</translation>
    </message>
    <message numerus="yes">
        <source>Loopscope&apos;s own kernels cannot run this model. ONNX Runtime can profile it instead.

The first of %n blocker(s) is at %1</source>
        <translation>
            <numerusform>Loopscope 自带的内核无法运行此模型。可以改用 ONNX Runtime 分析。

%n 个阻碍中的第一个位于 %1</numerusform>
        </translation>
    </message>
    <message>
        <source>&amp;Run on ONNX Runtime</source>
        <translation>在 ONNX Runtime 上运行(&amp;R)</translation>
    </message>
    <message>
        <source>Run &amp;Settings…</source>
        <translation>运行设置(&amp;S)…</translation>
    </message>
    <message>
        <source>Add my &amp;marks and notes</source>
        <translation>加入我的标记和备注(&amp;M)</translation>
    </message>
    <message>
        <source>Chrome JSON, gzipped (*.json.gz)</source>
        <translation>Chrome JSON，gzip 压缩 (*.json.gz)</translation>
    </message>
    <message>
        <source>Chrome JSON, with Zstandard (*.json.zst)</source>
        <translation>Chrome JSON，Zstandard 压缩 (*.json.zst)</translation>
    </message>
    <message>
        <source>Choose a Profile from ONNX Runtime or TensorRT</source>
        <translation>选择 ONNX Runtime 或 TensorRT 的剖析文件</translation>
    </message>
    <message>
        <source>Save Report</source>
        <translation>保存报告</translation>
    </message>
    <message>
        <source>&amp;Compare with the baseline</source>
        <translation>与基线比较(&amp;C)</translation>
    </message>
    <message>
        <source>HTML (*.html)</source>
        <translation>HTML (*.html)</translation>
    </message>
</context>
<context>
    <name>Stored</name>
    <message>
        <source>&quot;%1&quot; is missing</source>
        <translation>缺少 &quot;%1&quot;</translation>
    </message>
    <message>
        <source>&quot;%1&quot; takes %2, not %3</source>
        <translation>&quot;%1&quot; 需要%T2，而不是 %3</translation>
    </message>
    <message>
        <source>&quot;%1&quot; takes one of %2, not %3</source>
        <translation>&quot;%1&quot; 需要 %2 之一，而不是 %3</translation>
    </message>
    <message>
        <source>%1 (line %2)</source>
        <translation>%T1（第 %2 行）</translation>
    </message>
    <message>
        <source>%1 (the values of %2 were made up)</source>
        <translation>%T1（%2 的值是自动生成的）</translation>
    </message>
    <message>
        <source>%1 See loopscope %2 --help.</source>
        <translation>%E1参见 loopscope %2 --help。</translation>
    </message>
    <message>
        <source>%1 and %2 are in different nests</source>
        <translation>%T1和%T2位于不同的循环嵌套中</translation>
    </message>
    <message>
        <source>%1 and %2 are of different elements</source>
        <translation>%T1和%T2针对的是不同的元素</translation>
    </message>
    <message>
        <source>%1 and %2 cannot be joined along axis %3</source>
        <translation>%1 和 %2 无法沿轴 %3 拼接</translation>
    </message>
    <message>
        <source>%1 and %2 cannot be multiplied</source>
        <translation>%1 和 %2 无法相乘</translation>
    </message>
    <message>
        <source>%1 and %2 have different lanes</source>
        <translation>%1 和 %2 的通道数不同</translation>
    </message>
    <message>
        <source>%1 and %2 may touch the same element in different iterations of %3</source>
        <translation>%T1和%T2可能在 %3 的不同迭代中访问同一元素</translation>
    </message>
    <message>
        <source>%1 and %2 more like it</source>
        <translation>%1 及另外 %2 个同类访问</translation>
    </message>
    <message>
        <source>%1 and %2 more run on %3: %4</source>
        <translation>%1 及另外 %2 个在 %3 上运行：%T4</translation>
    </message>
    <message>
        <source>%1 are not inside each other</source>
        <translation>%1 并非相互嵌套</translation>
    </message>
    <message>
        <source>%1 assumes that the arguments do not alias: no buffer that is written overlaps another</source>
        <translation>%E1 假定参数之间没有别名：被写入的缓冲区不与其他缓冲区重叠</translation>
    </message>
    <message>
        <source>%1 before the first whole event</source>
        <translation>%T1，且发生在第一个完整事件之前</translation>
    </message>
    <message>
        <source>%1 bits are not supported</source>
        <translation>不支持 %1 位</translation>
    </message>
    <message>
        <source>%1 cannot be checked on reference: %2</source>
        <translation>%1 无法在 reference 上检查：%E2</translation>
    </message>
    <message>
        <source>%1 cannot be loaded as ONNX Runtime: %2</source>
        <translation>无法把 %1 作为 ONNX Runtime 加载：%2</translation>
    </message>
    <message>
        <source>%1 cannot be reinterpreted as %2: their sizes differ</source>
        <translation>%1 不能重新解释为 %2：两者大小不同</translation>
    </message>
    <message>
        <source>%1 cannot be run</source>
        <translation>无法运行 %1</translation>
    </message>
    <message>
        <source>%1 cannot be run: a kernel must be in the module, and be called by name or with R.call_tir</source>
        <translation>无法运行 %1：Kernel 必须在模块中，并按名称或用 R.call_tir 调用</translation>
    </message>
    <message>
        <source>%1 cannot be scheduled: %2</source>
        <translation>无法调度 %1：%E2</translation>
    </message>
    <message>
        <source>%1 cannot be split into %2 heads</source>
        <translation>%1 无法拆分为 %2 个头</translation>
    </message>
    <message>
        <source>%1 cannot be used: %2. %3 (%4 of the samples).</source>
        <translation>无法使用 %1：%E2。%T3（占样本的 %4）。</translation>
    </message>
    <message>
        <source>%1 cannot have an extent over %2</source>
        <translation>%1 的长度不能超过 %2</translation>
    </message>
    <message>
        <source>%1 cannot run: %2</source>
        <translation>%1 无法运行：%E2</translation>
    </message>
    <message>
        <source>%1 cannot run: %2; and it is %3</source>
        <translation>%1 无法运行：%E2；而且它%T3</translation>
    </message>
    <message>
        <source>%1 changes %2 in place, which may share its memory with a reshaped tensor</source>
        <translation>%1 原地修改 %2，而后者可能与某个改变了形状的张量共用内存</translation>
    </message>
    <message>
        <source>%1 changes the order of a floating-point reduction, and so its rounding</source>
        <translation>%E1 会改变浮点归约的顺序，从而改变舍入</translation>
    </message>
    <message>
        <source>%1 changes the order of a minimum or a maximum, which matters only if a value is NaN</source>
        <translation>%E1 会改变求最小值或最大值的顺序，这只在有 NaN 时才有影响</translation>
    </message>
    <message>
        <source>%1 compiles for no device</source>
        <translation>%1 不为任何设备编译</translation>
    </message>
    <message>
        <source>%1 declares strides or an offset for %2 that a dense tensor does not have</source>
        <translation>%1 为 %2 声明了稠密张量所没有的步长或偏移</translation>
    </message>
    <message>
        <source>%1 does more than store sizes in the shape heap</source>
        <translation>%1 所做的不只是把大小存入形状堆</translation>
    </message>
    <message>
        <source>%1 does not fit %2 channels</source>
        <translation>%1 与 %2 个通道不匹配</translation>
    </message>
    <message>
        <source>%1 does not fit [%2] in blocks of %3</source>
        <translation>%1 与按 %3 分块的 [%2] 不匹配</translation>
    </message>
    <message>
        <source>%1 does not fit axis %2 of [%3]</source>
        <translation>%1 与 [%3] 的轴 %2 不匹配</translation>
    </message>
    <message>
        <source>%1 does not fit in the %2</source>
        <translation>%1 超出了 %2 的范围</translation>
    </message>
    <message>
        <source>%1 does not fit weights of %2 by %3</source>
        <translation>%1 与 %2 × %3 的权重不匹配</translation>
    </message>
    <message>
        <source>%1 does not have the shape that it is matched with</source>
        <translation>%1 的形状与它所匹配的形状不同</translation>
    </message>
    <message>
        <source>%1 does not hold a backend called %2</source>
        <translation>%1 中没有名为 %2 的后端</translation>
    </message>
    <message>
        <source>%1 does not read %2</source>
        <translation>%1 没有读取 %2</translation>
    </message>
    <message>
        <source>%1 does not use %2</source>
        <translation>%1 没有使用 %2</translation>
    </message>
    <message>
        <source>%1 does not write %2; use cache_read</source>
        <translation>%1 没有写入 %2；请使用 cache_read</translation>
    </message>
    <message>
        <source>%1 ends before the data of %2 does</source>
        <translation>%1 在 %2 的数据结束之前就结束了</translation>
    </message>
    <message>
        <source>%1 expects %2 with %3, but is given %4</source>
        <translation>%1 需要 %2（其中 %3），但得到的是 %4</translation>
    </message>
    <message>
        <source>%1 expects %2, but is given %3</source>
        <translation>%1 需要 %2，但得到的是 %3</translation>
    </message>
    <message>
        <source>%1 gives one variable</source>
        <translation>%1 只给出一个变量</translation>
    </message>
    <message>
        <source>%1 has %2 dimensions, but is given %3 indices</source>
        <translation>%1 有 %2 维，但得到了 %3 个索引</translation>
    </message>
    <message>
        <source>%1 has %2 dimensions, but is given %3 ranges</source>
        <translation>%1 有 %2 维，但得到了 %3 个范围</translation>
    </message>
    <message>
        <source>%1 has %2 parameters, but this call passes %3</source>
        <translation>%1 有 %2 个参数，但此调用传入了 %3 个</translation>
    </message>
    <message>
        <source>%1 has a break, a continue or a return in it</source>
        <translation>%1 中有 break、continue 或 return</translation>
    </message>
    <message>
        <source>%1 has a while loop in it</source>
        <translation>%1 中有 while 循环</translation>
    </message>
    <message>
        <source>%1 has changed since it was read</source>
        <translation>%1 在读取之后已被更改</translation>
    </message>
    <message>
        <source>%1 has no axis %2</source>
        <translation>%1 没有轴 %2</translation>
    </message>
    <message>
        <source>%1 has no dimension %2</source>
        <translation>%E1 没有第 %2 维</translation>
    </message>
    <message>
        <source>%1 has no fixed number of iterations, so split it first</source>
        <translation>%1 的迭代次数不固定，请先拆分它</translation>
    </message>
    <message>
        <source>%1 has no item %2</source>
        <translation>%E1 没有第 %2 项</translation>
    </message>
    <message>
        <source>%1 has no kernel here; TVM&apos;s LegalizeOps gives one for most operators</source>
        <translation>%1 在这里没有 Kernel；TVM 的 LegalizeOps 能为大多数算子生成 Kernel</translation>
    </message>
    <message>
        <source>%1 has no limits</source>
        <translation>%1 没有上下限</translation>
    </message>
    <message>
        <source>%1 has no loops</source>
        <translation>%1 没有循环</translation>
    </message>
    <message>
        <source>%1 has no parameter called %2; it has %3</source>
        <translation>%1 没有名为 %2 的参数；它有 %3</translation>
    </message>
    <message>
        <source>%1 has no results to compare with the expected ones</source>
        <translation>%1 没有可与预期结果比较的结果</translation>
    </message>
    <message>
        <source>%1 has no shape of this rank to take sizes from</source>
        <translation>%1 没有这种维数的形状可供取得大小</translation>
    </message>
    <message>
        <source>%1 has no size called %2; it has %3</source>
        <translation>%1 没有名为 %2 的大小；它有 %3</translation>
    </message>
    <message>
        <source>%1 has no size called %2; it has none</source>
        <translation>%1 没有名为 %2 的大小；它没有任何可指定的大小</translation>
    </message>
    <message>
        <source>%1 has no value</source>
        <translation>%1 没有值</translation>
    </message>
    <message>
        <source>%1 has the negative extent %2</source>
        <translation>%E1 的长度是负数 %2</translation>
    </message>
    <message>
        <source>%1 has too many arguments</source>
        <translation>%1 的参数过多</translation>
    </message>
    <message>
        <source>%1 has too many lanes for %2</source>
        <translation>%1 的通道数对 %2 来说太多</translation>
    </message>
    <message>
        <source>%1 is ONNX Runtime %2, and 1.%3 or later is needed</source>
        <translation>%1 是 ONNX Runtime %2，而需要 1.%3 或更高版本</translation>
    </message>
    <message>
        <source>%1 is a graph function, which has no loops; %2</source>
        <translation>%1 是图函数，没有循环；%T2</translation>
    </message>
    <message>
        <source>%1 is a storage, in which only tensors can be allocated</source>
        <translation>%1 是存储区，其中只能分配张量</translation>
    </message>
    <message>
        <source>%1 is accessed with vectors</source>
        <translation>%1 是按向量访问的</translation>
    </message>
    <message>
        <source>%1 is an argument, so all of it must be computed</source>
        <translation>%1 是参数，因此必须全部计算</translation>
    </message>
    <message>
        <source>%1 is bound to a GPU&apos;s threads</source>
        <translation>%1 已绑定到 GPU 的线程</translation>
    </message>
    <message>
        <source>%1 is bound twice in one launch, whose blocks cannot wait for each other</source>
        <translation>%1 在一次启动中绑定了两次，而其各 Block 无法相互等待</translation>
    </message>
    <message>
        <source>%1 is computed here, so it cannot be an extent of a parameter</source>
        <translation>%1 是在这里计算的，因此不能作为参数的长度</translation>
    </message>
    <message>
        <source>%1 is constant data, and cannot be written</source>
        <translation>%1 是常量数据，不能写入</translation>
    </message>
    <message>
        <source>%1 is declared inside the loop %2</source>
        <translation>%1 是在循环 %2 内声明的</translation>
    </message>
    <message>
        <source>%1 is in a launch, so it needs a constant size</source>
        <translation>%1 位于一次启动中，因此大小必须是常量</translation>
    </message>
    <message>
        <source>%1 is in no loop</source>
        <translation>%T1不在任何循环中</translation>
    </message>
    <message>
        <source>%1 is made in a launch for several threads, so its scope must be shared</source>
        <translation>%1 是在一次启动中为多个线程创建的，因此其作用域必须是 shared</translation>
    </message>
    <message>
        <source>%1 is missing.</source>
        <translation>缺少 %1。</translation>
    </message>
    <message>
        <source>%1 is named twice</source>
        <translation>%1 被指定了两次</translation>
    </message>
    <message>
        <source>%1 is newer than its binary. If it was edited, its heat is on the wrong lines.</source>
        <translation>%1 比其二进制文件更新。如果它被编辑过，热度会标在错误的行上。</translation>
    </message>
    <message>
        <source>%1 is no int32 or int64</source>
        <translation>%1 不是 int32 或 int64</translation>
    </message>
    <message>
        <source>%1 is not a T.handle parameter that still lacks a buffer</source>
        <translation>%1 不是尚无缓冲区的 T.handle 参数</translation>
    </message>
    <message>
        <source>%1 is not a function of this module</source>
        <translation>%1 不是此模块的函数</translation>
    </message>
    <message>
        <source>%1 is not a function that Loopscope knows</source>
        <translation>%1 不是 Loopscope 认识的函数</translation>
    </message>
    <message>
        <source>%1 is not a known data type</source>
        <translation>%1 不是已知的数据类型</translation>
    </message>
    <message>
        <source>%1 is not a scope that Loopscope knows</source>
        <translation>%1 不是 Loopscope 认识的作用域</translation>
    </message>
    <message>
        <source>%1 is not computed by one nest and then read by another</source>
        <translation>%1 并非由一个循环嵌套计算、再由另一个读取</translation>
    </message>
    <message>
        <source>%1 is not computed by one statement; use compute_at</source>
        <translation>%1 不是由一条语句计算的；请使用 compute_at</translation>
    </message>
    <message>
        <source>%1 is not declared as a tensor with a shape and a dtype</source>
        <translation>%1 未声明为有形状和 dtype 的张量</translation>
    </message>
    <message>
        <source>%1 is not defined</source>
        <translation>%1 未定义</translation>
    </message>
    <message>
        <source>%1 is not inside the loop %2</source>
        <translation>%T1不在循环 %2 内</translation>
    </message>
    <message>
        <source>%1 is not representative: its work takes %2 here, and %3 in ONNX Runtime</source>
        <translation>%1 没有代表性：其工作在这里耗时 %2，在 ONNX Runtime 中耗时 %3</translation>
    </message>
    <message>
        <source>%1 is not supported</source>
        <translation>不支持 %1</translation>
    </message>
    <message>
        <source>%1 is of an earlier run. Name it to open it</source>
        <translation>%1 属于更早的一次运行。要打开它，请直接指定</translation>
    </message>
    <message>
        <source>%1 is outside the --out folder</source>
        <translation>%1 在 --out 文件夹之外</translation>
    </message>
    <message>
        <source>%1 is read before any kernel has written it</source>
        <translation>%1 在任何 Kernel 写入之前就被读取</translation>
    </message>
    <message>
        <source>%1 is the first dump of its module</source>
        <translation>%1 是其模块的第一份转储</translation>
    </message>
    <message>
        <source>%1 is the shape heap, which only TVM&apos;s builtins can use</source>
        <translation>%1 是形状堆，只有 TVM 的内置函数能使用</translation>
    </message>
    <message>
        <source>%1 may touch what %2 accumulates</source>
        <translation>%T1可能访问%T2所累加的内容</translation>
    </message>
    <message>
        <source>the address of %1 moves by %2 with each iteration of %3, so the loop uses %4 of the 64 bytes in each cache line that it touches</source>
        <translation>%3 每迭代一次，%1 就移动 %2，因此循环在触及的每个缓存行中只用到 64 字节里的 %4 字节</translation>
    </message>
    <message>
        <source>%1 must be %2, but is %3</source>
        <translation>%E1 必须是 %2，实际是 %E3</translation>
    </message>
    <message>
        <source>%1 must be a tensor, but is %2</source>
        <translation>%E1 必须是张量，实际是 %2</translation>
    </message>
    <message>
        <source>%1 must be an integer, but is %2</source>
        <translation>%T1必须是整数，实际是 %2</translation>
    </message>
    <message>
        <source>%1 must be directly inside T.If</source>
        <translation>%1 必须直接位于 T.If 内</translation>
    </message>
    <message>
        <source>%1 must be directly inside a block</source>
        <translation>%E1 必须直接位于块内</translation>
    </message>
    <message>
        <source>%1 must be directly inside an R.function</source>
        <translation>%E1 必须直接位于 R.function 内</translation>
    </message>
    <message>
        <source>%1 must be in an R.function, and not in a dataflow block</source>
        <translation>%E1 必须位于 R.function 内，且不能在 dataflow 块中</translation>
    </message>
    <message>
        <source>%1 must be inside a T.prim_func</source>
        <translation>%E1 必须位于 T.prim_func 内</translation>
    </message>
    <message>
        <source>%1 must have the element type of %2, and no more dimensions</source>
        <translation>%1 的元素类型必须与 %2 相同，且维数不能更多</translation>
    </message>
    <message>
        <source>%1 names %2, which does not exist</source>
        <translation>%1 指向 %2，但它不存在</translation>
    </message>
    <message>
        <source>%1 names are given %2 values</source>
        <translation>%1 个名称得到了 %2 个值</translation>
    </message>
    <message>
        <source>%1 names the folder %2, which has no libonnxruntime.so</source>
        <translation>%1 指向文件夹 %2，但其中没有 libonnxruntime.so</translation>
    </message>
    <message>
        <source>%1 needs %2 in an earlier iteration, so %3</source>
        <translation>%T1依赖于更早迭代中%T2，因此%T3</translation>
    </message>
    <message>
        <source>%1 needs Python, which is never run</source>
        <translation>%1 需要 Python，而 Python 从不会被运行</translation>
    </message>
    <message>
        <source>%1 needs a &apos;with&apos;</source>
        <translation>%1 需要 &apos;with&apos;</translation>
    </message>
    <message>
        <source>%1 needs a processor with %2, which this one lacks</source>
        <translation>%1 需要支持 %2 的处理器，而此处理器不支持</translation>
    </message>
    <message>
        <source>%1 needs its argument &apos;%2&apos;</source>
        <translation>%1 需要参数 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>%1 needs one stride for each dimension</source>
        <translation>%1 的每一维都需要一个步长</translation>
    </message>
    <message>
        <source>%1 no longer rounds an intermediate value to its 16 or 8 bits, so results may differ slightly</source>
        <translation>%E1 不再把中间值舍入到 16 位或 8 位，因此结果可能略有不同</translation>
    </message>
    <message>
        <source>%1 of the samples are in generated code whose bytes are not known, so it has no loops. A jitdump has them, and oneDNN writes one with ONEDNN_JIT_PROFILE=6.</source>
        <translation>%1 的样本位于字节内容未知的生成代码中，因此这些代码没有循环。jitdump 中有这些字节，设置 ONEDNN_JIT_PROFILE=6 后 oneDNN 会写出一份。</translation>
    </message>
    <message>
        <source>%1 of them replay a graph</source>
        <translation>其中 %1 个重放 Graph</translation>
    </message>
    <message>
        <source>%1 opens no scope</source>
        <translation>%1 不会开启作用域</translation>
    </message>
    <message>
        <source>%1 run on %2: %3</source>
        <translation>%1 在 %2 上运行：%T3</translation>
    </message>
    <message>
        <source>%1 runs on %2: %3</source>
        <translation>%1 在 %2 上运行：%T3</translation>
    </message>
    <message>
        <source>%1 samples of events other than %2 are left out.</source>
        <translation>已略去 %1 个不属于 %E2 的样本。</translation>
    </message>
    <message>
        <source>%1 sets the attribute loopscope.vector_maths. Vectorised loops then call the C library&apos;s vector maths functions, whose last two bits may differ. TVM ignores the attribute</source>
        <translation>%E1 会设置属性 loopscope.vector_maths。向量化的循环随后调用 C 库的向量数学函数，其结果的最后两位可能不同。TVM 会忽略该属性</translation>
    </message>
    <message>
        <source>%1 should have %2 by %3 elements</source>
        <translation>%1 应有 %2 × %3 个元素</translation>
    </message>
    <message>
        <source>%1 should have %2 dimensions</source>
        <translation>%1 应有 %2 维</translation>
    </message>
    <message>
        <source>%1 takes %2 arguments, but got %3</source>
        <translation>%1 接受 %2 个参数，但得到了 %3 个</translation>
    </message>
    <message>
        <source>%1 takes %2 operands, but got %3</source>
        <translation>%1 接受 %2 个操作数，但得到了 %3 个</translation>
    </message>
    <message>
        <source>%1 values cannot fill %2</source>
        <translation>%1 个值无法填满 %2</translation>
    </message>
    <message>
        <source>%1 was not found in %2</source>
        <translation>在 %2 中未找到 %1</translation>
    </message>
    <message>
        <source>%1 was not found in any folder</source>
        <translation>在任何文件夹中都未找到 %1</translation>
    </message>
    <message>
        <source>%1 would have the negative extent %2</source>
        <translation>%1 的长度会是负数 %2</translation>
    </message>
    <message>
        <source>%1 would move along with %2</source>
        <translation>%T1会随%T2一起移动</translation>
    </message>
    <message>
        <source>%1 would not see %2; use cache_write</source>
        <translation>%T1会看不到%T2；请使用 cache_write</translation>
    </message>
    <message>
        <source>%1% of this loop&apos;s time is in %2, which it calls for one element at a time</source>
        <translation>此循环 %1% 的时间花在 %2 中，而每次调用只处理一个元素</translation>
    </message>
    <message>
        <source>%1, as it would in TVM</source>
        <translation>%T1，在 TVM 中也是如此</translation>
    </message>
    <message>
        <source>%1, which line %2 declares, cannot be moved out of the loop %3</source>
        <translation>第 %2 行声明的 %1 无法移出循环 %3</translation>
    </message>
    <message>
        <source>%1. A compiler does so only if it may reorder floating-point operations</source>
        <translation>%T1。编译器只有在允许重排浮点运算时才会这样做</translation>
    </message>
    <message>
        <source>%1. It is a reduction, so split it and use rfactor first</source>
        <translation>%T1。这是归约，请先拆分它并使用 rfactor</translation>
    </message>
    <message>
        <source>%1. Its keys include %2</source>
        <translation>%T1。它的键包括 %2</translation>
    </message>
    <message>
        <source>%1. LLVM says: %2</source>
        <translation>%T1。LLVM 的说明：%2</translation>
    </message>
    <message>
        <source>%1. No legal step does that here, so it takes another algorithm or layout</source>
        <translation>%T1。这里没有合法的步骤能做到这一点，因此需要换一种算法或布局</translation>
    </message>
    <message>
        <source>%1. That stride is a multiple of %2, so those lines share a few of the cache&apos;s sets, and evict each other</source>
        <translation>%T1。该步长是 %2 的倍数，因此这些缓存行挤在少数几个缓存组中，相互逐出</translation>
    </message>
    <message>
        <source>%1. `perf record --call-graph dwarf` or `loopscope record` gives true stacks.</source>
        <translation>%T1。`perf record --call-graph dwarf` 或 `loopscope record` 能给出真实的调用栈。</translation>
    </message>
    <message>
        <source>%1: its arguments do not fit each other</source>
        <translation>%1：其参数互不匹配</translation>
    </message>
    <message>
        <source>%1: there is no such file or command; see loopscope --help</source>
        <translation>%1：没有这个文件或命令；参见 loopscope --help</translation>
    </message>
    <message>
        <source>%1; as for perf&apos;s copy, %2</source>
        <translation>%T1；至于 perf 的副本，%E2</translation>
    </message>
    <message>
        <source>%1; it is built only with %2</source>
        <translation>%T1；只有具备 %E2 时才会构建它</translation>
    </message>
    <message>
        <source>%1; it must belong to the user who records it</source>
        <translation>%T1；它必须属于进行录制的用户</translation>
    </message>
    <message>
        <source>%1; with %2 outside %3, it would come after</source>
        <translation>%T1；若 %2 在 %3 之外，顺序就会颠倒</translation>
    </message>
    <message>
        <source>%2, at %1 = %3, must come before %4, at %1 = %5, since both touch %6[%7]</source>
        <translation>%T2（%1 = %3 时）必须先于%T4（%1 = %5 时），因为两者都访问 %6[%7]</translation>
    </message>
    <message>
        <source>&apos;%1&apos; does not fit %2 dimensions</source>
        <translation>&apos;%1&apos; 与 %2 维不匹配</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no occurrence %2: the last is %3</source>
        <translation>&apos;%1&apos; 没有第 %2 次出现：最后一次是 %3</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is left out: %2</source>
        <translation>已略去 &apos;%1&apos;：%E2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a number</source>
        <translation>&apos;%1&apos; 不是数字</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a regular expression: %2</source>
        <translation>&apos;%1&apos; 不是正则表达式：%2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not supported in a T.prim_func</source>
        <translation>T.prim_func 中不支持 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not supported in an R.function</source>
        <translation>R.function 中不支持 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>&apos;%1&apos; needs Python, which is never run</source>
        <translation>&apos;%1&apos; 需要 Python，而 Python 从不会被运行</translation>
    </message>
    <message>
        <source>&apos;,&apos; or &apos;%1&apos;</source>
        <translation>&apos;,&apos; 或 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>&apos;,&apos; or &apos;)&apos;</source>
        <translation>&apos;,&apos; 或 &apos;)&apos;</translation>
    </message>
    <message>
        <source>&apos;/&apos; between two integers is ambiguous: write &apos;//&apos; or T.Div</source>
        <translation>两个整数之间的 &apos;/&apos; 有歧义：请写 &apos;//&apos; 或 T.Div</translation>
    </message>
    <message>
        <source>&apos;def&apos; or &apos;class&apos;</source>
        <translation>&apos;def&apos; 或 &apos;class&apos;</translation>
    </message>
    <message>
        <source>--%1 gives %2 twice</source>
        <translation>--%1 两次给出了 %2</translation>
    </message>
    <message>
        <source>--%1 takes NAME=VALUE, not &apos;%2&apos;</source>
        <translation>--%1 需要 NAME=VALUE，而不是 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--%1 takes a factor of 0 or more, such as 0.5 for half the time, not &apos;%2&apos;</source>
        <translation>--%1 需要不小于 0 的系数（如 0.5 表示一半时间），而不是 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--%1 takes a percentage, not &apos;%2&apos;</source>
        <translation>--%1 需要百分数，而不是 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--%1 takes a positive number of seconds, not &apos;%2&apos;</source>
        <translation>--%1 需要正的秒数，而不是 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--%1 takes a positive number, not &apos;%2&apos;</source>
        <translation>--%1 需要正数，而不是 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--%1 takes a time with a unit, such as 1.5ms, not &apos;%2&apos;</source>
        <translation>--%1 需要带单位的时间（如 1.5ms），而不是 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--%1 takes a whole number from %2 to %3, not &apos;%4&apos;</source>
        <translation>--%1 需要 %2 到 %3 的整数，而不是 &apos;%4&apos;</translation>
    </message>
    <message>
        <source>--at takes peak, end, oom, a time such as 1.5ms, or #N, not &apos;%1&apos;</source>
        <translation>--at 需要 peak、end、oom、1.5ms 这样的时间或 #N，而不是 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>--at: %1 has the events #0 to #%2</source>
        <translation>--at：%1 的事件为 #0 到 #%2</translation>
    </message>
    <message>
        <source>--backend onnxruntime profiles this model on ONNX Runtime. On Loopscope&apos;s own kernels, %1</source>
        <translation>--backend onnxruntime 可在 ONNX Runtime 上分析此模型。在 Loopscope 自己的 Kernel 上，%T1</translation>
    </message>
    <message>
        <source>--by takes name, category, shape or operator, not &apos;%1&apos;</source>
        <translation>--by 需要 name、category、shape 或 operator，而不是 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>--check would compare with Loopscope&apos;s own kernels, on which %1</source>
        <translation>--check 要与 Loopscope 自己的 Kernel 比较，而在这些 Kernel 上，%T1</translation>
    </message>
    <message>
        <source>--define asks for over %1 runs</source>
        <translation>--define 要求的运行超过 %1 次</translation>
    </message>
    <message>
        <source>--define gives %1 no value</source>
        <translation>--define 没有给 %1 赋值</translation>
    </message>
    <message>
        <source>--define takes numbers, and %1 is given &apos;%2&apos;</source>
        <translation>--define 需要数字，而给 %1 的是 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--diff has no JSON form</source>
        <translation>--diff 没有 JSON 形式</translation>
    </message>
    <message>
        <source>--dim %1 takes a whole number, not &apos;%2&apos;</source>
        <translation>--dim %1 需要整数，而不是 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--expect takes a folder</source>
        <translation>--expect 需要一个文件夹</translation>
    </message>
    <message>
        <source>--expect takes a folder, and there is none here</source>
        <translation>--expect 需要一个文件夹，而这里没有</translation>
    </message>
    <message>
        <source>--input cannot read standard input; give it a file</source>
        <translation>--input 不能读取标准输入；请给它一个文件</translation>
    </message>
    <message>
        <source>--language takes en, zh_CN or ko, not &apos;%1&apos;</source>
        <translation>--language 需要 en、zh_CN 或 ko，而不是 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>--offset: no file or rank is &apos;%1&apos;</source>
        <translation>--offset：没有文件或 Rank 是 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>--offset: several files are &apos;%1&apos;; give the path of one</source>
        <translation>--offset：有多个文件是 &apos;%1&apos;；请给出其中一个的路径</translation>
    </message>
    <message>
        <source>--operator and -o are for recordings, and this is a saved run</source>
        <translation>--operator 和 -o 用于录制，而这是运行记录</translation>
    </message>
    <message>
        <source>--outputs would write over an input; give it another folder</source>
        <translation>--outputs 会覆盖一个输入；请给它另一个文件夹</translation>
    </message>
    <message>
        <source>--outputs would write over the expected results; give it another folder</source>
        <translation>--outputs 会覆盖预期结果；请给它另一个文件夹</translation>
    </message>
    <message>
        <source>--profile needs an ONNX model</source>
        <translation>--profile 需要 ONNX 模型</translation>
    </message>
    <message>
        <source>--sampler takes auto, timer or off, not &apos;%1&apos;</source>
        <translation>--sampler 需要 auto、timer 或 off，而不是 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>--track: no process or track has &apos;%1&apos; in its name</source>
        <translation>--track：没有名称包含 &apos;%1&apos; 的进程或轨道</translation>
    </message>
    <message>
        <source>-o, --baseline and --outputs need one run, so give each constant one value</source>
        <translation>-o、--baseline 和 --outputs 只适用于单次运行，请只给每个常量一个值</translation>
    </message>
    <message>
        <source>A spreadsheet has rounded start times, so nesting, self times and gaps are wrong. Counts and total times are right</source>
        <translation>电子表格对开始时间做了舍入，因此嵌套、自身耗时和空隙都不准确。次数和总耗时是正确的</translation>
    </message>
    <message>
        <source>A trace is not joined: %1.</source>
        <translation>有一个 Trace 未能关联：%E1。</translation>
    </message>
    <message>
        <source>Blocks are allocated in the history, and neither freed nor in the dump, so events are missing. They count as alive, and the peak may be too high</source>
        <translation>有些块在历史中被分配，却既未释放也不在转储中，说明缺少事件。它们按存活计算，峰值可能偏高</translation>
    </message>
    <message>
        <source>By LLVM&apos;s model a trip takes %1 cycles, and %2 without that chain</source>
        <translation>按 LLVM 的模型，每趟需要 %1 个周期，没有这条依赖链则为 %2 个</translation>
    </message>
    <message>
        <source>By LLVM&apos;s model a trip takes %1 cycles, and %2 without them</source>
        <translation>按 LLVM 的模型，每趟需要 %1 个周期，没有它们则为 %2 个</translation>
    </message>
    <message>
        <source>By LLVM&apos;s model an iteration takes %1 cycles, and %2 without that chain</source>
        <translation>按 LLVM 的模型，一次迭代需要 %1 个周期，没有这条依赖链则为 %2 个</translation>
    </message>
    <message>
        <source>By LLVM&apos;s model an iteration takes %1 cycles, and %2 without them</source>
        <translation>按 LLVM 的模型，一次迭代需要 %1 个周期，没有它们则为 %2 个</translation>
    </message>
    <message>
        <source>CUDA has no thread index called %1</source>
        <translation>CUDA 没有名为 %1 的线程索引</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while %3</source>
        <translation>CUDA：%T3时出错：%1（%2）</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while allocating %3</source>
        <translation>CUDA：分配 %3 时出错：%1（%2）</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while allocating %3 for %4</source>
        <translation>CUDA：为 %E4 分配 %3 时出错：%1（%2）</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while copying %3</source>
        <translation>CUDA：拷贝 %3 时出错：%1（%2）</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while launching %3 with a grid of %4 and blocks of %5</source>
        <translation>CUDA：以 Grid %4、Block %5 启动 %3 时出错：%1（%2）</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while loading %3</source>
        <translation>CUDA：加载 %3 时出错：%1（%2）</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while running %3</source>
        <translation>CUDA：运行 %3 时出错：%1（%2）</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while running one of %3 and those after; a serialised run names the kernel</source>
        <translation>CUDA：运行 %3 及其后的 Kernel 之一时出错：%1（%2）；串行运行可以指出是哪个 Kernel</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while running one of %3; a serialised run names the kernel</source>
        <translation>CUDA：运行 %3 之一时出错：%1（%2）；串行运行可以指出是哪个 Kernel</translation>
    </message>
    <message>
        <source>Commas are missing or left over. No value was lost</source>
        <translation>逗号缺失或多余。没有丢失任何值</translation>
    </message>
    <message>
        <source>Counter samples without a time or a finite number were left out</source>
        <translation>已略去没有时间或数值不是有限值的计数器样本</translation>
    </message>
    <message>
        <source>Decompression stopped early. Everything before that was kept</source>
        <translation>解压提前停止。此前的内容均已保留</translation>
    </message>
    <message>
        <source>Device work has a suspect duration, since later work on its own stream lies inside it. Analyses leave it out</source>
        <translation>有些设备工作的时长可疑，因为同一流上更晚的工作落在其内部。分析时会略去它们</translation>
    </message>
    <message>
        <source>Ends have no begin before them, and were left out</source>
        <translation>有些结束事件之前没有开始事件，已略去</translation>
    </message>
    <message>
        <source>Events of kinds that a timeline does not show were left out</source>
        <translation>已略去时间线不显示的各类事件</translation>
    </message>
    <message>
        <source>Files have no clock in common, or were recorded over a day apart, and were made to start together</source>
        <translation>各文件没有共同的时钟，或采集时间相隔超过一天，已对齐到同一起点</translation>
    </message>
    <message>
        <source>Files in the folder or archive were left out</source>
        <translation>已略去文件夹或归档中的部分文件</translation>
    </message>
    <message>
        <source>Flow events lie on tracks without slices, and were left out</source>
        <translation>有些 Flow 事件位于没有切片的轨道上，已略去</translation>
    </message>
    <message>
        <source>It has no stacks, so a call such as one to expf is not charged to its loop</source>
        <translation>它没有调用栈，因此对 expf 等的调用不会计入所在循环</translation>
    </message>
    <message>
        <source>Its code was read from memory where that was possible, and has no names</source>
        <translation>其代码已尽可能从内存读取，没有名称</translation>
    </message>
    <message>
        <source>Its samples are kept, without names or loops</source>
        <translation>其样本已保留，但没有名称和循环</translation>
    </message>
    <message>
        <source>Its stacks come from frame pointers, which most code lacks, so a call may be charged to no loop or to an outer one</source>
        <translation>其调用栈来自帧指针，而大多数代码没有帧指针，因此一次调用可能不计入任何循环或计入外层循环</translation>
    </message>
    <message>
        <source>LLVM cannot read the code of x86-64: %1</source>
        <translation>LLVM 无法读取 x86-64 的代码：%1</translation>
    </message>
    <message>
        <source>LLVM could not unroll this loop of %1, so it runs as a plain one</source>
        <translation>LLVM 无法展开 %1 的这个循环，因此它作为普通循环运行</translation>
    </message>
    <message>
        <source>LLVM could not vectorise this loop of %1, so it runs as a plain one</source>
        <translation>LLVM 无法向量化 %1 的这个循环，因此它作为普通循环运行</translation>
    </message>
    <message>
        <source>LOOPSCOPE_BUSY_LIMIT takes a percentage from 0 to 100, or off, not &apos;%1&apos;</source>
        <translation>LOOPSCOPE_BUSY_LIMIT 需要 0 到 100 的百分数或 off，而不是 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>Launches have no recorded work, so the device was busier than it seems and its idle time is unreliable</source>
        <translation>有些启动调用没有记录到对应的工作，因此设备比看上去更忙，其空闲时间不可靠</translation>
    </message>
    <message>
        <source>Loopscope knows no integer dot product for this processor</source>
        <translation>Loopscope 不知道此处理器的整数点积指令</translation>
    </message>
    <message>
        <source>Loopscope&apos;s window</source>
        <translation>Loopscope 的窗口</translation>
    </message>
    <message>
        <source>Missing value after &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 之后缺少值。</translation>
    </message>
    <message>
        <source>NVRTC gave no report on %1</source>
        <translation>NVRTC 没有给出关于 %1 的报告</translation>
    </message>
    <message>
        <source>NVRTC has no architecture %1; it has sm_%2</source>
        <translation>NVRTC 没有架构 %1；它有 sm_%2</translation>
    </message>
    <message>
        <source>No trace was written to %1 during the recording, so the samples have no operators.</source>
        <translation>录制期间没有 Trace 写入 %1，因此样本没有对应的算子。</translation>
    </message>
    <message>
        <source>Nsight Compute&apos;s table has no launches</source>
        <translation>Nsight Compute 的表中没有启动记录</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot load the model: %1</source>
        <translation>ONNX Runtime 无法加载模型：%1</translation>
    </message>
    <message>
        <source>ONNX Runtime could load the model only with its %1 turned off</source>
        <translation>ONNX Runtime 只有关闭其 %1 才能加载该模型</translation>
    </message>
    <message>
        <source>ONNX Runtime failed: %1</source>
        <translation>ONNX Runtime 出错：%1</translation>
    </message>
    <message>
        <source>ONNX Runtime is sampled in runs of its own, so its loops have times only as a whole</source>
        <translation>ONNX Runtime 是在单独的运行中采样的，因此其循环只有整体耗时</translation>
    </message>
    <message>
        <source>ONNX Runtime was not found in the active Python environment or the system; run pip install onnxruntime, or set %1 to the path of libonnxruntime.so</source>
        <translation>在当前 Python 环境和系统中都未找到 ONNX Runtime；请运行 pip install onnxruntime，或把 %1 设为 libonnxruntime.so 的路径</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s profiler was full after %1 of the %2 repeats</source>
        <translation>ONNX Runtime 的分析器在 %2 次重复中的 %1 次之后写满</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s profiler was full before the end of one timed run</source>
        <translation>ONNX Runtime 的分析器在一次计时运行结束前就已写满</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s threads were not pinned</source>
        <translation>ONNX Runtime 的线程没有绑核</translation>
    </message>
    <message>
        <source>ONNX has no type for %1</source>
        <translation>ONNX 没有与 %1 对应的类型</translation>
    </message>
    <message>
        <source>ONNX&apos;s element type %1 is not supported</source>
        <translation>不支持 ONNX 的元素类型 %1</translation>
    </message>
    <message>
        <source>Put -- before the command &apos;%1&apos;.</source>
        <translation>请在命令 &apos;%1&apos; 之前加上 --。</translation>
    </message>
    <message>
        <source>R.call_tir needs a kernel, its inputs and the type of its outputs</source>
        <translation>R.call_tir 需要 Kernel、其输入以及输出的类型</translation>
    </message>
    <message>
        <source>R.output must be inside R.dataflow</source>
        <translation>R.output 必须位于 R.dataflow 内</translation>
    </message>
    <message>
        <source>Rows that total other rows were left out, so that no time counts twice</source>
        <translation>已略去汇总其他行的行，以免时间被重复计算</translation>
    </message>
    <message>
        <source>Rows without a usable duration are shown, but add no time</source>
        <translation>没有可用时长的行会显示，但不计入时间</translation>
    </message>
    <message>
        <source>SQL: %1. A slice without arguments has an empty args, so read nullif(args, &apos;&apos;)</source>
        <translation>SQL：%1。没有参数的切片其 args 为空，请读取 nullif(args, &apos;&apos;)</translation>
    </message>
    <message>
        <source>SQL: %1. Texts go in &apos;single quotes&apos;, and PRAGMA table_info(slice) lists a table&apos;s columns</source>
        <translation>SQL：%1。文本要放在 &apos;单引号&apos; 中，PRAGMA table_info(slice) 可列出表的各列</translation>
    </message>
    <message>
        <source>SQL: %1. The tables are: %2</source>
        <translation>SQL：%1。表有：%2</translation>
    </message>
    <message>
        <source>SQL: a query can only read the trace</source>
        <translation>SQL：查询只能读取 Trace</translation>
    </message>
    <message>
        <source>SQL: give one statement at a time</source>
        <translation>SQL：一次只能给一条语句</translation>
    </message>
    <message>
        <source>SQL: there is no statement</source>
        <translation>SQL：没有语句</translation>
    </message>
    <message>
        <source>Shares are of %1, which is not time. The times shown mean nothing.</source>
        <translation>占比按 %E1 计算，它不是时间。显示的时间没有意义。</translation>
    </message>
    <message>
        <source>Shares are of cycles, and times are estimated from them.</source>
        <translation>占比按周期数计算，时间由此估算。</translation>
    </message>
    <message>
        <source>Slices begin and never end. They count, add no time, and are drawn to the end</source>
        <translation>有些切片开始后从未结束。它们计入次数，不计入时间，并绘制到末尾</translation>
    </message>
    <message>
        <source>Slices have no duration, a negative one or one of over a year. They count and add no time</source>
        <translation>有些切片没有时长、时长为负或超过一年。它们计入次数，不计入时间</translation>
    </message>
    <message>
        <source>Slices have no usable start. They count, but cannot be drawn</source>
        <translation>有些切片没有可用的开始时间。它们计入次数，但无法绘制</translation>
    </message>
    <message>
        <source>Slices lie at zero or over a day from the rest. They count, but the view opens without them</source>
        <translation>有些切片位于零时刻或与其余切片相隔超过一天。它们计入统计，但初始视图不包含它们</translation>
    </message>
    <message>
        <source>Slices lie on a device whose events Loopscope does not understand. They are drawn and counted, but no conclusion is drawn</source>
        <translation>有些切片位于 Loopscope 不理解其事件的设备上。它们会被绘制和计数，但不据此下结论</translation>
    </message>
    <message>
        <source>Slices overlap without nesting, and are drawn on extra lanes</source>
        <translation>有些切片相互重叠而非嵌套，已绘制在额外的行上</translation>
    </message>
    <message>
        <source>Stacks that cannot be read were left out</source>
        <translation>已略去无法读取的调用栈</translation>
    </message>
    <message>
        <source>Stretches of the file cannot be read, and were passed over</source>
        <translation>文件中有些片段无法读取，已跳过</translation>
    </message>
    <message>
        <source>Strings hold bytes that are not UTF-8, which became U+FFFD</source>
        <translation>字符串含有非 UTF-8 字节，已替换为 U+FFFD</translation>
    </message>
    <message>
        <source>Strings hold raw quotes, backslashes or control characters, which were kept as text</source>
        <translation>字符串含有未转义的引号、反斜杠或控制字符，已按文本保留</translation>
    </message>
    <message>
        <source>T.%1 is not a value</source>
        <translation>T.%1 不是值</translation>
    </message>
    <message>
        <source>T.%1 is not supported on a GPU</source>
        <translation>GPU 上不支持 T.%1</translation>
    </message>
    <message>
        <source>T.%1 needs an integer</source>
        <translation>T.%1 需要整数</translation>
    </message>
    <message>
        <source>T.%1 needs integers, but got %2</source>
        <translation>T.%1 需要整数，但得到的是 %2</translation>
    </message>
    <message>
        <source>T.%1 needs threads that run together, as on a GPU</source>
        <translation>T.%1 需要像 GPU 上那样一同运行的线程</translation>
    </message>
    <message>
        <source>T.%1 takes %2 arguments, but got %3</source>
        <translation>T.%1 接受 %2 个参数，但得到了 %3 个</translation>
    </message>
    <message>
        <source>T.%1 takes scalars</source>
        <translation>T.%1 只接受标量</translation>
    </message>
    <message>
        <source>T.If has a T.Then already</source>
        <translation>T.If 已有 T.Then</translation>
    </message>
    <message>
        <source>T.If needs a T.Then</source>
        <translation>T.If 需要 T.Then</translation>
    </message>
    <message>
        <source>T.Shuffle needs a vector</source>
        <translation>T.Shuffle 需要向量</translation>
    </message>
    <message>
        <source>T.Shuffle needs fixed lanes, from 0 to %1</source>
        <translation>T.Shuffle 需要 0 到 %1 之间的固定通道号</translation>
    </message>
    <message>
        <source>T.axis.remap needs an S or an R for each of its %1 loops</source>
        <translation>T.axis.remap 的 %1 个循环各需要一个 S 或 R</translation>
    </message>
    <message>
        <source>T.axis.remap takes the variables of enclosing loops</source>
        <translation>T.axis.remap 只接受外层循环的变量</translation>
    </message>
    <message>
        <source>T.grid has %1 extents for %2 variables</source>
        <translation>T.grid 有 %1 个长度，却有 %2 个变量</translation>
    </message>
    <message>
        <source>T.match_buffer on a region</source>
        <translation>作用于区域的 T.match_buffer</translation>
    </message>
    <message>
        <source>T.tvm_thread_allreduce is not supported; use the kernel as it was before lowering</source>
        <translation>不支持 T.tvm_thread_allreduce；请使用 lowering 之前的 Kernel</translation>
    </message>
    <message>
        <source>TVM does not divide a loop with several statements</source>
        <translation>TVM 不拆分含多条语句的循环</translation>
    </message>
    <message>
        <source>TVM does not fuse a reduction with another axis</source>
        <translation>TVM 不把归约轴与其他轴融合</translation>
    </message>
    <message>
        <source>TVM factors only a block that is alone in a nest of serial loops</source>
        <translation>TVM 只分解独占一组串行循环嵌套的块</translation>
    </message>
    <message>
        <source>TVM has no such loop</source>
        <translation>TVM 中没有这个循环</translation>
    </message>
    <message>
        <source>TVM has no such step</source>
        <translation>TVM 没有这个步骤</translation>
    </message>
    <message>
        <source>TVM initialises only outside the whole reduction</source>
        <translation>TVM 只在整个归约之外初始化</translation>
    </message>
    <message>
        <source>TVM needs a block with an init for it</source>
        <translation>TVM 为此需要带 init 的块</translation>
    </message>
    <message>
        <source>TVM needs exactly one block for it</source>
        <translation>TVM 为此需要恰好一个块</translation>
    </message>
    <message>
        <source>TVM refuses it for a block that updates a buffer in place</source>
        <translation>对原地更新缓冲区的块，TVM 拒绝这样做</translation>
    </message>
    <message>
        <source>TVM reorders only spatial axes and reductions</source>
        <translation>TVM 只重排空间轴和归约轴</translation>
    </message>
    <message>
        <source>TVM reshapes only loops that start at 0</source>
        <translation>TVM 只变换从 0 开始的循环</translation>
    </message>
    <message>
        <source>TVM schedules only blocks, and this statement cannot be written as one</source>
        <translation>TVM 只调度块，而此语句无法写成块</translation>
    </message>
    <message>
        <source>TVM splits and fuses only serial loops</source>
        <translation>TVM 只拆分和融合串行循环</translation>
    </message>
    <message>
        <source>TVM would not fill the copy with what the buffer held before</source>
        <translation>TVM 不会用缓冲区原有的内容填充副本</translation>
    </message>
    <message>
        <source>TVM&apos;s builtin %1 cannot be run</source>
        <translation>无法运行 TVM 的内置函数 %1</translation>
    </message>
    <message>
        <source>Tables of the database were not read, or only in part</source>
        <translation>数据库中有些表未读取或只读取了一部分</translation>
    </message>
    <message>
        <source>The file changed while it was read, so this may be a part of it or a mix of two. Reload it</source>
        <translation>文件在读取期间发生了变化，这里可能只是它的一部分或两个版本的混合。请重新加载</translation>
    </message>
    <message>
        <source>The file is cut short. Everything whole before the cut was kept</source>
        <translation>文件被截断。截断处之前的完整内容均已保留</translation>
    </message>
    <message>
        <source>The file stops at its profiler&apos;s limit of 1,000,000 events, so the rest of the run is missing. Record a shorter time</source>
        <translation>文件在分析器 1,000,000 个事件的上限处停止，因此缺少运行的其余部分。请缩短采集时间</translation>
    </message>
    <message>
        <source>The jitdump %1 is missing or cut short, so some generated code may have no name and no loops.</source>
        <translation>jitdump %1 缺失或被截断，因此部分生成代码可能没有名称和循环。</translation>
    </message>
    <message>
        <source>The profiler warned that its recording may be incomplete or wrong</source>
        <translation>分析器警告其采集结果可能不完整或有误</translation>
    </message>
    <message>
        <source>The program of this saved run cannot be read, so only its slices are shown</source>
        <translation>无法读取此运行记录的程序，因此只显示其切片</translation>
    </message>
    <message>
        <source>The recorder dropped packets, and those that depend on them were left out</source>
        <translation>采集器丢弃了数据包，依赖于它们的数据包已略去</translation>
    </message>
    <message>
        <source>The wall clock was set by %1 during the recording, so later operators may be that far off.</source>
        <translation>录制期间系统时钟被调整了 %1，因此之后的算子可能有这么大的偏差。</translation>
    </message>
    <message>
        <source>Times are on a clock that the file does not relate to the others</source>
        <translation>有些时间所用的时钟在文件中没有与其他时钟对应</translation>
    </message>
    <message>
        <source>Unexpected argument &apos;%1&apos;.</source>
        <translation>多余的参数 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>Unexpected value after &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 之后有多余的值。</translation>
    </message>
    <message>
        <source>Unknown option &apos;%1&apos;.</source>
        <translation>未知选项 &apos;%1&apos;。</translation>
    </message>
    <message>
        <source>Values such as NaN or inf are not JSON, and were kept as text</source>
        <translation>NaN 或 inf 等值不是 JSON，已按文本保留</translation>
    </message>
    <message>
        <source>[%1] cannot be reshaped to [%2]</source>
        <translation>[%1] 无法变形为 [%2]</translation>
    </message>
    <message>
        <source>[%1] is not an order of %2 axes</source>
        <translation>[%1] 不是 %2 个轴的一种排列</translation>
    </message>
    <message>
        <source>a baseline must be a saved run</source>
        <translation>基线必须是运行记录</translation>
    </message>
    <message>
        <source>a binding must be inside an R.function</source>
        <translation>绑定必须位于 R.function 内</translation>
    </message>
    <message>
        <source>a block of %1 threads has more than %2</source>
        <translation>Block 有 %1 个线程，超过了 %2</translation>
    </message>
    <message>
        <source>a block&apos;s view</source>
        <translation>块的视图</translation>
    </message>
    <message>
        <source>a bound</source>
        <translation>边界</translation>
    </message>
    <message>
        <source>a branch must be directly inside R.If</source>
        <translation>分支必须直接位于 R.If 内</translation>
    </message>
    <message>
        <source>a branch must end by assigning a tensor or a tuple</source>
        <translation>分支必须以张量或元组的赋值结束</translation>
    </message>
    <message>
        <source>a branch must end with an assignment</source>
        <translation>分支必须以赋值结束</translation>
    </message>
    <message>
        <source>a buffer</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>a buffer&apos;s layout may not depend on %1 on a GPU</source>
        <translation>在 GPU 上，缓冲区的布局不能依赖于 %1</translation>
    </message>
    <message>
        <source>a causal mask is not defined unless each new key has a query</source>
        <translation>只有每个新 key 都有 query 时，因果掩码才有定义</translation>
    </message>
    <message>
        <source>a chain of dependent %1</source>
        <translation>一串相互依赖的 %1</translation>
    </message>
    <message>
        <source>a condition must be a number</source>
        <translation>条件必须是数字</translation>
    </message>
    <message>
        <source>a condition must be one value, but is %1</source>
        <translation>条件必须是单个值，实际是 %E1</translation>
    </message>
    <message>
        <source>a condition, a bound or an axis cannot be a vector</source>
        <translation>条件、边界或轴不能是向量</translation>
    </message>
    <message>
        <source>a conditional</source>
        <translation>条件语句</translation>
    </message>
    <message>
        <source>a conditional T.realize is not supported</source>
        <translation>不支持带条件的 T.realize</translation>
    </message>
    <message>
        <source>a conditional allocation is not supported</source>
        <translation>不支持带条件的分配</translation>
    </message>
    <message>
        <source>a conditional must be outside dataflow, and both branches must end by assigning the same name</source>
        <translation>条件语句必须在 dataflow 之外，且两个分支必须以对同一名称的赋值结束</translation>
    </message>
    <message>
        <source>a conditional needs both branches</source>
        <translation>条件语句需要两个分支</translation>
    </message>
    <message>
        <source>a constant integer</source>
        <translation>整数常量</translation>
    </message>
    <message>
        <source>a dictionary</source>
        <translation>字典</translation>
    </message>
    <message>
        <source>a factor must be a whole number in digits, of at most seven, and %1 is not</source>
        <translation>因子必须是最多七位数字的整数，而 %1 不是</translation>
    </message>
    <message>
        <source>a frame is out of place, or has no such file</source>
        <translation>有帧的位置不对，或其文件不存在</translation>
    </message>
    <message>
        <source>a function has no such module or frame</source>
        <translation>有函数的模块或帧不存在</translation>
    </message>
    <message>
        <source>a graph is replayed whole, so its run cannot be serialised</source>
        <translation>Graph 是整体重放的，因此无法串行运行</translation>
    </message>
    <message>
        <source>a handle or a string is not a number</source>
        <translation>句柄或字符串不是数字</translation>
    </message>
    <message>
        <source>a job</source>
        <translation>正在进行的任务</translation>
    </message>
    <message>
        <source>a kernel cannot return a value: store it in a buffer</source>
        <translation>Kernel 不能返回值：请把它存入缓冲区</translation>
    </message>
    <message>
        <source>a kernel cannot return early on a GPU</source>
        <translation>Kernel 在 GPU 上不能提前返回</translation>
    </message>
    <message>
        <source>a lambda</source>
        <translation>lambda 表达式</translation>
    </message>
    <message>
        <source>a line does not end in a number</source>
        <translation>有一行不以数字结尾</translation>
    </message>
    <message>
        <source>a line has more than %1, which is the limit</source>
        <translation>有一行超过 %1 的上限</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>a list is too long</source>
        <translation>有列表过长</translation>
    </message>
    <message>
        <source>a loop on %1 inside a plain loop is not supported</source>
        <translation>不支持在普通循环内使用绑定到 %1 的循环</translation>
    </message>
    <message>
        <source>a loop over %1 needs Python, which is never run</source>
        <translation>遍历 %1 的循环需要 Python，而 Python 从不会被运行</translation>
    </message>
    <message>
        <source>a loop&apos;s step must be positive</source>
        <translation>循环的步长必须为正</translation>
    </message>
    <message>
        <source>a loop-level statement must be inside a T.prim_func</source>
        <translation>循环级语句必须位于 T.prim_func 内</translation>
    </message>
    <message>
        <source>a mask of %1 is not supported</source>
        <translation>不支持 %1 的掩码</translation>
    </message>
    <message>
        <source>a model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>a model has no constants to define; use --dim</source>
        <translation>模型没有可定义的常量；请使用 --dim</translation>
    </message>
    <message>
        <source>a model has no text to change; save one of its kernels with loopscope extract, and work on that</source>
        <translation>模型没有可修改的文本；请用 loopscope extract 保存它的一个 Kernel，再对其操作</translation>
    </message>
    <message>
        <source>a name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>a number from %1 to %2</source>
        <translation>介于 %1 和 %2 之间的数</translation>
    </message>
    <message>
        <source>a number is given for a tensor</source>
        <translation>需要张量的地方给了数字</translation>
    </message>
    <message>
        <source>a parameter</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>a part of %1 (%2) is read again for each iteration of %3, and does not stay in the %4 L%5 cache. That moves %6 in each call</source>
        <translation>%3 每迭代一次都要重新读取 %1 的一部分（%2），而它无法留在 %4 的 L%5 缓存中。每次调用因此搬运 %6</translation>
    </message>
    <message>
        <source>a part of a buffer</source>
        <translation>缓冲区的一部分</translation>
    </message>
    <message>
        <source>a peak must be a positive number, not %1</source>
        <translation>峰值必须是正数，而不是 %1</translation>
    </message>
    <message>
        <source>a perf.data has samples, and no slices. Open it alone in the window, or use loopscope loops, flame, overview or compare</source>
        <translation>perf.data 只有样本而没有切片。请在窗口中单独打开它，或使用 loopscope loops、flame、overview 或 compare</translation>
    </message>
    <message>
        <source>a place has no such function, loop or file</source>
        <translation>有位置的函数、循环或文件不存在</translation>
    </message>
    <message>
        <source>a pointer</source>
        <translation>指针</translation>
    </message>
    <message>
        <source>a profile has another unit than the first</source>
        <translation>有分析结果的单位与第一份不同</translation>
    </message>
    <message>
        <source>a program</source>
        <translation>程序</translation>
    </message>
    <message>
        <source>a program, and no other job</source>
        <translation>程序，且没有其他任务在进行</translation>
    </message>
    <message>
        <source>a recording</source>
        <translation>录制</translation>
    </message>
    <message>
        <source>a recording in progress</source>
        <translation>正在进行的录制</translation>
    </message>
    <message>
        <source>a recording without a trace can be compared only with another recording</source>
        <translation>没有 Trace 的录制只能与另一份录制比较</translation>
    </message>
    <message>
        <source>a reduction across %1 is not supported</source>
        <translation>不支持跨 %1 的归约</translation>
    </message>
    <message>
        <source>a result cannot have 4 bits</source>
        <translation>结果不能是 4 位的</translation>
    </message>
    <message>
        <source>a result of %1</source>
        <translation>%1 的一个结果</translation>
    </message>
    <message>
        <source>a row has more than %1, which is the limit</source>
        <translation>有一行超过 %1 的上限</translation>
    </message>
    <message>
        <source>a row has neither an id nor a time</source>
        <translation>有一行既没有 id 也没有时间</translation>
    </message>
    <message>
        <source>a row has no times</source>
        <translation>有一行没有时间</translation>
    </message>
    <message>
        <source>a row lacks cells</source>
        <translation>有一行缺少单元格</translation>
    </message>
    <message>
        <source>a run</source>
        <translation>一次运行</translation>
    </message>
    <message>
        <source>a run or a trace</source>
        <translation>一次运行或一个 Trace</translation>
    </message>
    <message>
        <source>a sample has a frame that the file lacks</source>
        <translation>有样本引用了文件中没有的帧</translation>
    </message>
    <message>
        <source>a sample has a location that the file lacks</source>
        <translation>有样本引用了文件中没有的位置</translation>
    </message>
    <message>
        <source>a sample has an impossible period</source>
        <translation>有样本的周期不合理</translation>
    </message>
    <message>
        <source>a sample has an impossible time or period</source>
        <translation>有样本的时间或周期不合理</translation>
    </message>
    <message>
        <source>a sample has no such place</source>
        <translation>有样本的位置不存在</translation>
    </message>
    <message>
        <source>a sample has no such stack</source>
        <translation>有样本的调用栈不存在</translation>
    </message>
    <message>
        <source>a sample has no such thread</source>
        <translation>有样本的线程不存在</translation>
    </message>
    <message>
        <source>a sample lacks its value</source>
        <translation>有样本缺少值</translation>
    </message>
    <message>
        <source>a scalar</source>
        <translation>标量</translation>
    </message>
    <message>
        <source>a scalar in an R.function may use only integer arithmetic on sizes</source>
        <translation>R.function 中的标量只能由大小经整数运算得到</translation>
    </message>
    <message>
        <source>a script</source>
        <translation>脚本</translation>
    </message>
    <message>
        <source>a script is a JSON object with a list of &quot;steps&quot;</source>
        <translation>脚本是带有 &quot;steps&quot; 列表的 JSON 对象</translation>
    </message>
    <message>
        <source>a search in progress</source>
        <translation>正在进行的搜索</translation>
    </message>
    <message>
        <source>a search needs the backend llvm: %1</source>
        <translation>搜索需要后端 llvm：%E1</translation>
    </message>
    <message>
        <source>a segment lacks its size</source>
        <translation>有段缺少大小</translation>
    </message>
    <message>
        <source>a shape depends on the values of %1; give them with --input %1=FILE</source>
        <translation>有形状依赖于 %1 的值；请用 --input %1=FILE 给出</translation>
    </message>
    <message>
        <source>a shape depends on values that only a run would give</source>
        <translation>有形状依赖于只有运行后才能得到的值</translation>
    </message>
    <message>
        <source>a shared cache is not supported</source>
        <translation>不支持共享缓存</translation>
    </message>
    <message>
        <source>a size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>a size is divided by zero</source>
        <translation>有大小被零除</translation>
    </message>
    <message>
        <source>a size is read from the shape heap before it is set</source>
        <translation>形状堆中的一个大小在设置之前就被读取</translation>
    </message>
    <message>
        <source>a size may use only integer arithmetic on other sizes</source>
        <translation>大小只能由其他大小经整数运算得到</translation>
    </message>
    <message>
        <source>a slice</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>a slice has no column &apos;%1&apos;</source>
        <translation>切片没有列 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>a slice that is a value needs a fixed length</source>
        <translation>作为值的切片需要固定的长度</translation>
    </message>
    <message>
        <source>a spreadsheet has rounded the timestamps, as in %1, so the durations are lost. Open the file that rocprofv3 wrote</source>
        <translation>电子表格对时间戳做了舍入（如 %1），时长已丢失。请打开 rocprofv3 写出的原文件</translation>
    </message>
    <message>
        <source>a stack of the samples does not follow its caller</source>
        <translation>样本中有调用栈没有排在其调用者之后</translation>
    </message>
    <message>
        <source>a statement inside T.If must be in T.Then or T.Else</source>
        <translation>T.If 内的语句必须位于 T.Then 或 T.Else 中</translation>
    </message>
    <message>
        <source>a stride</source>
        <translation>步长</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>字符串</translation>
    </message>
    <message>
        <source>a table without start times is no timeline, and is exported only as .csv</source>
        <translation>没有开始时间的表不是时间线，只能导出为 .csv</translation>
    </message>
    <message>
        <source>a tensor</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>a tensor in the metadata has a type that cannot be run</source>
        <translation>元数据中有张量的类型无法运行</translation>
    </message>
    <message>
        <source>a tensor in the metadata is damaged</source>
        <translation>元数据中有张量已损坏</translation>
    </message>
    <message>
        <source>a tensor is not a tuple</source>
        <translation>张量不是元组</translation>
    </message>
    <message>
        <source>a tensor of %1 dimensions has no axis %2</source>
        <translation>%1 维张量没有轴 %2</translation>
    </message>
    <message>
        <source>a tensor of shape [%1] has more than %2 elements, which is the limit</source>
        <translation>形状为 [%1] 的张量超过 %2 个元素的上限</translation>
    </message>
    <message>
        <source>a tensor would have the shape [%1]</source>
        <translation>会出现形状为 [%1] 的张量</translation>
    </message>
    <message>
        <source>a tensor, a tuple or a number</source>
        <translation>张量、元组或数字</translation>
    </message>
    <message>
        <source>a text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>a text or a list of texts</source>
        <translation>文本或文本列表</translation>
    </message>
    <message>
        <source>a thread that has not been launched</source>
        <translation>尚未启动的线程</translation>
    </message>
    <message>
        <source>a thread that records each time as a step from the last may be early from there on</source>
        <translation>以相对上一时刻的增量记录时间的线程，其后的时间可能偏早</translation>
    </message>
    <message>
        <source>a time with a unit, such as &quot;1.5ms&quot;</source>
        <translation>带单位的时间（如 &quot;1.5ms&quot;）</translation>
    </message>
    <message>
        <source>a timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>a trace</source>
        <translation>一个 Trace</translation>
    </message>
    <message>
        <source>a trace or a run</source>
        <translation>一个 Trace 或一次运行</translation>
    </message>
    <message>
        <source>a tuple</source>
        <translation>元组</translation>
    </message>
    <message>
        <source>a tuple is given for a tensor</source>
        <translation>需要张量的地方给了元组</translation>
    </message>
    <message>
        <source>a type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>a value here has no known type</source>
        <translation>这里有一个值的类型未知</translation>
    </message>
    <message>
        <source>a variable</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>a vector needs a fixed number of lanes, from 1 to %1</source>
        <translation>向量的通道数必须固定，且在 1 到 %1 之间</translation>
    </message>
    <message>
        <source>a weight is negative, too large or missing</source>
        <translation>有权重为负、过大或缺失</translation>
    </message>
    <message>
        <source>a weight of %1</source>
        <translation>%1 的一个权重</translation>
    </message>
    <message>
        <source>a whole number from %1 to %2</source>
        <translation>介于 %1 和 %2 之间的整数</translation>
    </message>
    <message>
        <source>a window of %1 does not fit an axis of %2</source>
        <translation>大小为 %1 的窗口放不进长度为 %2 的轴</translation>
    </message>
    <message>
        <source>a window_size is not supported</source>
        <translation>不支持 window_size</translation>
    </message>
    <message>
        <source>after the last sample</source>
        <translation>在最后一个样本之后</translation>
    </message>
    <message>
        <source>after these steps, %1</source>
        <translation>经过这些步骤后，%T1</translation>
    </message>
    <message>
        <source>all after a record of no size</source>
        <translation>一条大小为零的记录之后的全部内容</translation>
    </message>
    <message>
        <source>all of %1 (%2) is read again for each iteration of %3, and does not stay in the %4 L%5 cache. That moves %6 in each call</source>
        <translation>%3 每迭代一次都要重新读取整个 %1（%2），而它无法留在 %4 的 L%5 缓存中。每次调用因此搬运 %6</translation>
    </message>
    <message>
        <source>all that follows some invalid JSON</source>
        <translation>一段无效 JSON 之后的全部内容</translation>
    </message>
    <message>
        <source>an axis</source>
        <translation>轴</translation>
    </message>
    <message>
        <source>an axis is given twice</source>
        <translation>有一个轴给出了两次</translation>
    </message>
    <message>
        <source>an axis needs an extent, or a start and an end</source>
        <translation>轴需要一个长度，或起点和终点</translation>
    </message>
    <message>
        <source>an axis of %1 cannot be resized to %2</source>
        <translation>长度为 %1 的轴无法缩放到 %2</translation>
    </message>
    <message>
        <source>an axis of %1 has no %2 elements</source>
        <translation>长度为 %1 的轴没有 %2 个元素</translation>
    </message>
    <message>
        <source>an axis of %1 has no %2 sections</source>
        <translation>长度为 %1 的轴无法分成 %2 段</translation>
    </message>
    <message>
        <source>an axis of %1 has no elements %2 to %3</source>
        <translation>长度为 %1 的轴没有第 %2 到 %3 个元素</translation>
    </message>
    <message>
        <source>an event closes a frame that is not the innermost</source>
        <translation>有事件关闭的不是最内层的帧</translation>
    </message>
    <message>
        <source>an event has no name</source>
        <translation>有事件没有名称</translation>
    </message>
    <message>
        <source>an event lacks its address or its size</source>
        <translation>有事件缺少地址或大小</translation>
    </message>
    <message>
        <source>an event lacks its time or its frame</source>
        <translation>有事件缺少时间或帧</translation>
    </message>
    <message>
        <source>an expression</source>
        <translation>表达式</translation>
    </message>
    <message>
        <source>an expression of %1</source>
        <translation>%1 类型的表达式</translation>
    </message>
    <message>
        <source>an extent</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>an indented block</source>
        <translation>缩进的代码块</translation>
    </message>
    <message>
        <source>an index</source>
        <translation>索引</translation>
    </message>
    <message>
        <source>an input of %1</source>
        <translation>%1 的一个输入</translation>
    </message>
    <message>
        <source>an iteration needs %1 cycles instead of %2, by LLVM&apos;s model</source>
        <translation>按 LLVM 的模型，一次迭代只需 %1 个周期而不是 %2 个</translation>
    </message>
    <message>
        <source>an offset</source>
        <translation>偏移</translation>
    </message>
    <message>
        <source>an opcode lacks its mark</source>
        <translation>有操作码缺少标记</translation>
    </message>
    <message>
        <source>an opcode lacks its operands</source>
        <translation>有操作码缺少操作数</translation>
    </message>
    <message>
        <source>an open file</source>
        <translation>已打开的文件</translation>
    </message>
    <message>
        <source>an unknown value</source>
        <translation>未知的值</translation>
    </message>
    <message>
        <source>antialiasing is not supported</source>
        <translation>不支持抗锯齿</translation>
    </message>
    <message>
        <source>any iteration may fail the assertion, so make the test in a loop of its own, or once after this one</source>
        <translation>任何一次迭代都可能使断言失败，请把检查放到单独的循环中，或在此循环之后检查一次</translation>
    </message>
    <message>
        <source>any iteration may leave the loop, so do a whole vector&apos;s worth of them between the tests</source>
        <translation>任何一次迭代都可能退出循环，请在两次检查之间完成一整个向量的迭代</translation>
    </message>
    <message>
        <source>assertion failed</source>
        <translation>断言失败</translation>
    </message>
    <message>
        <source>assertion failed: %1</source>
        <translation>断言失败：%1</translation>
    </message>
    <message>
        <source>attaching needs perf events: %1</source>
        <translation>附加到进程需要 perf 事件：%E1</translation>
    </message>
    <message>
        <source>blockIdx.%1 has the extent %2, and cannot have one over %3</source>
        <translation>blockIdx.%1 的长度为 %2，但不能超过 %3</translation>
    </message>
    <message>
        <source>both branches must end by assigning the same name</source>
        <translation>两个分支必须以对同一名称的赋值结束</translation>
    </message>
    <message>
        <source>brackets are nested more than %1 deep</source>
        <translation>括号的嵌套超过 %1 层</translation>
    </message>
    <message>
        <source>break, continue and return can leave only loops that run in order</source>
        <translation>break、continue 和 return 只能跳出按顺序执行的循环</translation>
    </message>
    <message>
        <source>call a vector form of the function, as compilers do with -ffast-math and libmvec or SLEEF, or compute it less often</source>
        <translation>调用该函数的向量版本（编译器在使用 -ffast-math 和 libmvec 或 SLEEF 时会这样做），或减少计算它的次数</translation>
    </message>
    <message>
        <source>calls are nested more than %1 deep: %2 may recurse without end</source>
        <translation>调用的嵌套超过 %1 层：%2 可能在无限递归</translation>
    </message>
    <message>
        <source>cannot apply &apos;%1&apos;: %2</source>
        <translation>无法应用 &apos;%1&apos;：%E2</translation>
    </message>
    <message>
        <source>cannot compress the file: %1</source>
        <translation>无法压缩文件：%E1</translation>
    </message>
    <message>
        <source>cannot copy the database to the temporary folder: %1</source>
        <translation>无法把数据库复制到临时文件夹：%1</translation>
    </message>
    <message>
        <source>cannot make the folder %1</source>
        <translation>无法创建文件夹 %1</translation>
    </message>
    <message>
        <source>cannot make the folder: %1</source>
        <translation>无法创建文件夹：%1</translation>
    </message>
    <message>
        <source>cannot make the timer&apos;s buffer %1: %2</source>
        <translation>无法创建计时器的缓冲区 %1：%2</translation>
    </message>
    <message>
        <source>cannot read the file: %1</source>
        <translation>无法读取文件：%1</translation>
    </message>
    <message>
        <source>cannot read the folder: %1</source>
        <translation>无法读取文件夹：%1</translation>
    </message>
    <message>
        <source>cannot record: %1</source>
        <translation>无法录制：%E1</translation>
    </message>
    <message>
        <source>cannot start the command: %1</source>
        <translation>无法启动命令：%1</translation>
    </message>
    <message>
        <source>cannot write the file: %1</source>
        <translation>无法写入文件：%1</translation>
    </message>
    <message>
        <source>cannot write the file: it is a folder, or its folder does not exist</source>
        <translation>无法写入文件：它是文件夹，或其所在文件夹不存在</translation>
    </message>
    <message>
        <source>cannot write the file: its symbolic links form a loop</source>
        <translation>无法写入文件：其符号链接构成循环</translation>
    </message>
    <message>
        <source>cannot write to standard output: %1</source>
        <translation>无法写入标准输出：%1</translation>
    </message>
    <message>
        <source>choose a kernel with --function: %1</source>
        <translation>请用 --function 选择 Kernel：%1</translation>
    </message>
    <message>
        <source>choose one of --json and --markdown</source>
        <translation>--json 和 --markdown 只能选一个</translation>
    </message>
    <message>
        <source>compare takes two traces, runs or folders</source>
        <translation>compare 需要两个 Trace、运行记录或文件夹</translation>
    </message>
    <message>
        <source>compute each part of %1 just before it is used</source>
        <translation>在即将用到 %1 的每一部分时才计算它</translation>
    </message>
    <message>
        <source>copies that involve no GPU</source>
        <translation>不涉及 GPU 的拷贝</translation>
    </message>
    <message>
        <source>cropping is not supported</source>
        <translation>不支持裁剪</translation>
    </message>
    <message>
        <source>deal the iterations out in turn, so that each thread gets some of each size</source>
        <translation>轮流分配迭代，使每个线程都分到各种大小的迭代</translation>
    </message>
    <message>
        <source>demo needs --out DIR</source>
        <translation>demo 需要 --out DIR</translation>
    </message>
    <message>
        <source>division by zero</source>
        <translation>除以零</translation>
    </message>
    <message>
        <source>dot failed: %1</source>
        <translation>dot 出错：%1</translation>
    </message>
    <message>
        <source>each %1 waits for the one before. %2</source>
        <translation>每条 %1 都要等待前一条。%T2</translation>
    </message>
    <message>
        <source>each gets one stretch of iterations whose work differs</source>
        <translation>每个线程分到一段连续的迭代，而各段的工作量不同</translation>
    </message>
    <message>
        <source>each index in %1 must be the variable of a loop from 0; move a producer before you split it</source>
        <translation>%T1中的每个索引都必须是从 0 开始的循环的变量；请先移动生产者再拆分它</translation>
    </message>
    <message>
        <source>each load gives the address of the next, so follow several such chains at once, or store the elements in the order in which they are visited</source>
        <translation>每次加载给出下一次的地址，请同时跟踪多条这样的链，或按访问顺序存储元素</translation>
    </message>
    <message>
        <source>each loop must be the next one inside the one before</source>
        <translation>每个循环都必须紧接在前一个循环之内</translation>
    </message>
    <message>
        <source>each of &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 中的每一步</translation>
    </message>
    <message>
        <source>each output of R.call_tir must be a tensor with a shape and a dtype</source>
        <translation>R.call_tir 的每个输出都必须是有形状和 dtype 的张量</translation>
    </message>
    <message>
        <source>each thread needs its own copy of the %1 buffer %2, which needs a GPU</source>
        <translation>每个线程都需要 %1 缓冲区 %2 的独立副本，这需要 GPU</translation>
    </message>
    <message>
        <source>each trip builds its vectors from %1 loads of single elements</source>
        <translation>每趟用 %1 次单元素加载来拼出向量</translation>
    </message>
    <message>
        <source>each trip has %1 gather or scatter instructions, which move one element at a time</source>
        <translation>每趟有 %1 条 gather 或 scatter 指令，它们一次只搬运一个元素</translation>
    </message>
    <message>
        <source>each trip of the machine code has %1</source>
        <translation>机器码每趟有 %1</translation>
    </message>
    <message>
        <source>each trip of the machine code has %1. %2</source>
        <translation>机器码每趟有 %1。%T2</translation>
    </message>
    <message>
        <source>each trip stores %1 vector registers to the stack and reads %2 back, beside %3 vector operations</source>
        <translation>每趟在 %3 次向量运算之外，还把 %1 个向量寄存器存到栈上并读回 %2 个</translation>
    </message>
    <message>
        <source>ending a capture</source>
        <translation>结束捕获</translation>
    </message>
    <message>
        <source>entries that are not objects</source>
        <translation>不是对象的条目</translation>
    </message>
    <message>
        <source>exit status %1</source>
        <translation>退出码 %1</translation>
    </message>
    <message>
        <source>expected %1 values, but found %2</source>
        <translation>应为 %1 个值，实际是 %E2</translation>
    </message>
    <message>
        <source>expected %1, but found %2</source>
        <translation>应为%T1，实际是 %E2</translation>
    </message>
    <message>
        <source>export needs -o OUT</source>
        <translation>export 需要 -o OUT</translation>
    </message>
    <message>
        <source>folded stacks</source>
        <translation>折叠调用栈</translation>
    </message>
    <message>
        <source>frame %1 is out of place</source>
        <translation>帧 %1 的位置不对</translation>
    </message>
    <message>
        <source>give at least one --step, or --list LOOP for the steps on a loop</source>
        <translation>请至少给出一个 --step，或用 --list LOOP 列出某个循环可用的步骤</translation>
    </message>
    <message>
        <source>give the threads more iterations, by fusing the loop with the next</source>
        <translation>把该循环与下一层融合，让线程分到更多迭代</translation>
    </message>
    <message>
        <source>if the arguments never overlap, say so with T.func_attr({&quot;tir.noalias&quot;: True})</source>
        <translation>如果参数从不重叠，请用 T.func_attr({&quot;tir.noalias&quot;: True}) 声明</translation>
    </message>
    <message>
        <source>in TVM the block already reads a copy</source>
        <translation>在 TVM 中该块读取的已经是副本</translation>
    </message>
    <message>
        <source>in TVM the lanes of a vector would share one buffer</source>
        <translation>在 TVM 中，向量的各通道会共用一个缓冲区</translation>
    </message>
    <message>
        <source>in TVM the loop is still a reduction</source>
        <translation>在 TVM 中该循环仍是归约</translation>
    </message>
    <message>
        <source>in its %1, at node %2: %3</source>
        <translation>在其 %1 的节点 %2 处：%E3</translation>
    </message>
    <message>
        <source>in the script for TVM, %1</source>
        <translation>在供 TVM 使用的脚本中，%T1</translation>
    </message>
    <message>
        <source>in training mode it is random, which is not supported</source>
        <translation>它在训练模式下是随机的，不受支持</translation>
    </message>
    <message>
        <source>input_forget is not supported</source>
        <translation>不支持 input_forget</translation>
    </message>
    <message>
        <source>instantiating a graph</source>
        <translation>实例化 Graph </translation>
    </message>
    <message>
        <source>integer division by zero</source>
        <translation>整数除以零</translation>
    </message>
    <message>
        <source>it adds items to something that cannot hold them</source>
        <translation>它向不能容纳元素的对象添加元素</translation>
    </message>
    <message>
        <source>it can dequantise only integers</source>
        <translation>它只能反量化整数</translation>
    </message>
    <message>
        <source>it can quantise only to integers</source>
        <translation>它只能量化为整数</translation>
    </message>
    <message>
        <source>it cannot add to a result</source>
        <translation>它不能累加到结果上</translation>
    </message>
    <message>
        <source>it cannot be proved that each iteration of %1 would compute, from the start, every element that %2 needs</source>
        <translation>无法证明 %1 的每次迭代都会从头算出%T2所需的每个元素</translation>
    </message>
    <message>
        <source>it did not initialise</source>
        <translation>它未能初始化</translation>
    </message>
    <message>
        <source>it does not support float16</source>
        <translation>它不支持 float16</translation>
    </message>
    <message>
        <source>it does not support layout changes</source>
        <translation>它不支持布局转换</translation>
    </message>
    <message>
        <source>it does not support shapes known only at run time</source>
        <translation>它不支持运行时才确定的形状</translation>
    </message>
    <message>
        <source>it has %1 steps, and from 1 to %2 are supported</source>
        <translation>它有 %1 个时间步，而只支持 1 到 %2 个</translation>
    </message>
    <message>
        <source>it has been deleted, or cannot be read</source>
        <translation>它已被删除或无法读取</translation>
    </message>
    <message>
        <source>it has been rebuilt since it ran, and its build id differs</source>
        <translation>它在运行之后被重新构建，build id 已不同</translation>
    </message>
    <message>
        <source>it has been written to since it ran, and no build id was recorded</source>
        <translation>它在运行之后被改写，且没有记录 build id</translation>
    </message>
    <message>
        <source>it has no activation but clipping</source>
        <translation>除截断外它没有其他激活函数</translation>
    </message>
    <message>
        <source>it has no array called %1; it has %2</source>
        <translation>它没有名为 %1 的数组；它有 %2</translation>
    </message>
    <message>
        <source>it has no name for a layout that it chose</source>
        <translation>它无法说出自己所选布局的名称</translation>
    </message>
    <message>
        <source>it has no optimised code for this call</source>
        <translation>它没有针对此调用的优化代码</translation>
    </message>
    <message>
        <source>it has no slices to compare</source>
        <translation>它没有可比较的切片</translation>
    </message>
    <message>
        <source>it has no value</source>
        <translation>它没有值</translation>
    </message>
    <message>
        <source>it has nothing to join</source>
        <translation>它没有可拼接的内容</translation>
    </message>
    <message>
        <source>it has over %1 events, which is the limit</source>
        <translation>其事件超过 %1 个的上限</translation>
    </message>
    <message>
        <source>it has over %1 of records, which is the limit</source>
        <translation>其记录超过 %1 的上限</translation>
    </message>
    <message>
        <source>it is damaged</source>
        <translation>它已损坏</translation>
    </message>
    <message>
        <source>it is in code that needs Python</source>
        <translation>它位于需要 Python 的代码中</translation>
    </message>
    <message>
        <source>it is missing</source>
        <translation>它不存在</translation>
    </message>
    <message>
        <source>it is not a whole recording</source>
        <translation>它不是完整的录制</translation>
    </message>
    <message>
        <source>it is not an ELF file</source>
        <translation>它不是 ELF 文件</translation>
    </message>
    <message>
        <source>it is not available</source>
        <translation>它不可用</translation>
    </message>
    <message>
        <source>it is part of a cycle</source>
        <translation>它处在一个环中</translation>
    </message>
    <message>
        <source>it is supported only where the output&apos;s size divides the input&apos;s</source>
        <translation>仅在输出大小能整除输入大小时才支持</translation>
    </message>
    <message>
        <source>it is supported only with center and scale</source>
        <translation>仅在同时启用 center 和 scale 时才支持</translation>
    </message>
    <message>
        <source>it keeps in registers what each trip now stores %1 times</source>
        <translation>它会把现在每趟存储 %1 次的值留在寄存器中</translation>
    </message>
    <message>
        <source>it lacks %1</source>
        <translation>它缺少 %1</translation>
    </message>
    <message>
        <source>it multiplies by a matrix, where an engine would use a fast Fourier transform</source>
        <translation>它用矩阵相乘，而引擎会使用快速傅里叶变换</translation>
    </message>
    <message>
        <source>it multiplies in float32, where its accuracy_level lets an engine use int8</source>
        <translation>它以 float32 相乘，而其 accuracy_level 允许引擎使用 int8</translation>
    </message>
    <message>
        <source>it multiplies only 8-bit integers, with zero points of their own types</source>
        <translation>它只能乘 8 位整数，且零点的类型必须与之相同</translation>
    </message>
    <message>
        <source>it needs %1</source>
        <translation>它需要%T1</translation>
    </message>
    <message>
        <source>it needs %1, which is not supported</source>
        <translation>它需要 %1，而这不受支持</translation>
    </message>
    <message>
        <source>it needs a count for each axis</source>
        <translation>每个轴都需要一个次数</translation>
    </message>
    <message>
        <source>it needs a size or a scale for each axis</source>
        <translation>每个轴都需要大小或缩放比例</translation>
    </message>
    <message>
        <source>it needs a start, an end and a step other than 0 for each axis</source>
        <translation>每个轴都需要起点、终点和非 0 的步长</translation>
    </message>
    <message>
        <source>it needs an angle for each pair of the features that it turns</source>
        <translation>它旋转的每对特征都需要一个角度</translation>
    </message>
    <message>
        <source>it needs four dimensions and a positive block size</source>
        <translation>它需要四维输入和正的块大小</translation>
    </message>
    <message>
        <source>it needs images of four dimensions, and four numbers for each region</source>
        <translation>它需要四维图像，且每个区域需要四个数</translation>
    </message>
    <message>
        <source>it needs one length for each sequence</source>
        <translation>每个序列都需要一个长度</translation>
    </message>
    <message>
        <source>it needs steps</source>
        <translation>它需要调度步骤</translation>
    </message>
    <message>
        <source>it needs two pads for each axis</source>
        <translation>每个轴都需要两个填充值</translation>
    </message>
    <message>
        <source>it recognises no product, convolution or pooling here</source>
        <translation>它在这里没有识别出乘积、卷积或池化</translation>
    </message>
    <message>
        <source>it refers to a value that it has not stored</source>
        <translation>它引用了未存储的值</translation>
    </message>
    <message>
        <source>it runs only ONNX models</source>
        <translation>它只能运行 ONNX 模型</translation>
    </message>
    <message>
        <source>it runs only products, and plain convolutions without groups</source>
        <translation>它只运行乘积和不分组的普通卷积</translation>
    </message>
    <message>
        <source>it runs only whole ONNX models</source>
        <translation>它只能运行完整的 ONNX 模型</translation>
    </message>
    <message>
        <source>it stores a value out of order</source>
        <translation>它存储值的顺序不对</translation>
    </message>
    <message>
        <source>it vectorises this loop</source>
        <translation>它会向量化此循环</translation>
    </message>
    <message>
        <source>it was overwritten during the recording</source>
        <translation>它在录制期间被覆盖</translation>
    </message>
    <message>
        <source>it was recorded on %1, and Loopscope reads only the code of x86-64</source>
        <translation>它是在 %1 上录制的，而 Loopscope 只能读取 x86-64 的代码</translation>
    </message>
    <message>
        <source>it would have %1 elements</source>
        <translation>它会有 %1 个元素</translation>
    </message>
    <message>
        <source>its %1 &apos;%2&apos; is not supported</source>
        <translation>不支持其 %1 &apos;%2&apos;</translation>
    </message>
    <message>
        <source>its JSON ends, or is invalid, before its list does</source>
        <translation>其 JSON 在列表结束前就中断或无效</translation>
    </message>
    <message>
        <source>its angles do not fit %1</source>
        <translation>其角度与 %1 不匹配</translation>
    </message>
    <message>
        <source>its argument &apos;%1&apos; must be one number</source>
        <translation>其参数 &apos;%1&apos; 必须是单个数字</translation>
    </message>
    <message>
        <source>its argument &apos;%1&apos; must be one tensor</source>
        <translation>其参数 &apos;%1&apos; 必须是单个张量</translation>
    </message>
    <message>
        <source>its attribute %1 has the wrong type</source>
        <translation>其属性 %1 的类型不对</translation>
    </message>
    <message>
        <source>its attribute %1 is not supported</source>
        <translation>不支持其属性 %1</translation>
    </message>
    <message>
        <source>its attribute %1 must be one number</source>
        <translation>其属性 %1 必须是单个数字</translation>
    </message>
    <message>
        <source>its axes must be in order</source>
        <translation>其各轴必须按顺序排列</translation>
    </message>
    <message>
        <source>its block size must be positive</source>
        <translation>其块大小必须为正</translation>
    </message>
    <message>
        <source>its cache does not fit its heads</source>
        <translation>其缓存与头不匹配</translation>
    </message>
    <message>
        <source>its causal_mask &apos;%1&apos; is not supported</source>
        <translation>不支持其 causal_mask &apos;%1&apos;</translation>
    </message>
    <message>
        <source>its clock cannot be related to that of the samples</source>
        <translation>它的时钟无法与样本的时钟对应</translation>
    </message>
    <message>
        <source>its code is not for x86-64</source>
        <translation>其代码不是 x86-64 的</translation>
    </message>
    <message>
        <source>its data is %1, and its updates are %2</source>
        <translation>其数据是 %1，而更新值是 %2</translation>
    </message>
    <message>
        <source>its equation does not have a term for each input</source>
        <translation>其等式没有为每个输入给出一项</translation>
    </message>
    <message>
        <source>its frames do not fit %1</source>
        <translation>其帧与 %1 不匹配</translation>
    </message>
    <message>
        <source>its function %1 calls itself, or expands to over %2 nodes</source>
        <translation>其函数 %1 调用自身，或展开后超过 %2 个节点</translation>
    </message>
    <message>
        <source>its grid does not fit %1</source>
        <translation>其网格与 %1 不匹配</translation>
    </message>
    <message>
        <source>its index_map may only reorder the axes</source>
        <translation>其 index_map 只能重排各轴</translation>
    </message>
    <message>
        <source>its index_map must be a lambda</source>
        <translation>其 index_map 必须是 lambda</translation>
    </message>
    <message>
        <source>its indices are larger than its data on axis %1</source>
        <translation>其索引在轴 %1 上比数据大</translation>
    </message>
    <message>
        <source>its input %1 is missing</source>
        <translation>缺少其输入 %1</translation>
    </message>
    <message>
        <source>its inputs and attributes do not fit each other</source>
        <translation>其输入与属性互不匹配</translation>
    </message>
    <message>
        <source>its inputs are %1 and %2</source>
        <translation>其输入是 %1 和 %2</translation>
    </message>
    <message>
        <source>its instructions work on %1 bits on average, and this processor&apos;s vectors have %2</source>
        <translation>其指令平均处理 %1 位，而此处理器的向量有 %2 位</translation>
    </message>
    <message>
        <source>its list is not closed</source>
        <translation>其列表没有闭合</translation>
    </message>
    <message>
        <source>its mask %1 does not fit its queries</source>
        <translation>其掩码 %1 与 query 不匹配</translation>
    </message>
    <message>
        <source>its mode &apos;%1&apos; is not supported</source>
        <translation>不支持其模式 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>its out_dtype %1 is not supported</source>
        <translation>不支持其 out_dtype %1</translation>
    </message>
    <message>
        <source>its output %1 is not supported</source>
        <translation>不支持其输出 %1</translation>
    </message>
    <message>
        <source>its packed numbers must be uint8</source>
        <translation>其打包的数必须是 uint8</translation>
    </message>
    <message>
        <source>its queries, keys and values do not fit each other</source>
        <translation>其 query、key 和 value 互不匹配</translation>
    </message>
    <message>
        <source>its result differs, with a relative error of %1</source>
        <translation>其结果不同，相对误差为 %1</translation>
    </message>
    <message>
        <source>its results cannot be kept or compared: %1</source>
        <translation>其结果无法保留或比较：%E1</translation>
    </message>
    <message>
        <source>its rows are out of order</source>
        <translation>其行的顺序错乱</translation>
    </message>
    <message>
        <source>its samples are in other files. Record it without perf&apos;s --threads</source>
        <translation>其样本在其他文件中。请不带 perf 的 --threads 重新录制</translation>
    </message>
    <message>
        <source>its samples have no times. Record it without perf&apos;s --no-timestamp</source>
        <translation>其样本没有时间。请不带 perf 的 --no-timestamp 重新录制</translation>
    </message>
    <message>
        <source>its sizes or its block size are out of range</source>
        <translation>其大小或块大小超出范围</translation>
    </message>
    <message>
        <source>its target does not have the shape of its input, less the classes</source>
        <translation>其目标的形状不等于输入去掉类别维后的形状</translation>
    </message>
    <message>
        <source>its update does not fit its cache</source>
        <translation>其更新值与缓存不匹配</translation>
    </message>
    <message>
        <source>its updates do not have the shape that its indices pick</source>
        <translation>其更新值的形状与索引选出的形状不同</translation>
    </message>
    <message>
        <source>its weights do not fit a hidden size of %1</source>
        <translation>其权重与隐藏层大小 %1 不匹配</translation>
    </message>
    <message>
        <source>its window does not have the dimensions of %1</source>
        <translation>其窗口的维数与 %1 不符</translation>
    </message>
    <message>
        <source>its window&apos;s sizes, steps or pads are out of range</source>
        <translation>其窗口的大小、步长或填充超出范围</translation>
    </message>
    <message>
        <source>its zero points do not fit its operands</source>
        <translation>其零点与操作数不匹配</translation>
    </message>
    <message>
        <source>keep fewer values alive at once: use a smaller tile, or unroll less</source>
        <translation>减少同时存活的值：使用更小的分块，或少展开一些</translation>
    </message>
    <message>
        <source>keep several independent results, such as partial sums, and combine them after the loop</source>
        <translation>保留多个独立的结果（如部分和），在循环之后再合并</translation>
    </message>
    <message>
        <source>keep several partial results, one in each lane of a vector, and combine them after the loop; or work on several outputs at once</source>
        <translation>保留多个部分结果，向量的每个通道一个，在循环之后再合并；或同时计算多个输出</translation>
    </message>
    <message>
        <source>launches were not compared with graphs: %1</source>
        <translation>未把启动调用与 Graph 比较：%E1</translation>
    </message>
    <message>
        <source>launching a graph</source>
        <translation>启动 Graph </translation>
    </message>
    <message>
        <source>lay the data out so that neighbouring iterations use neighbouring elements, or vectorise along an axis that is contiguous</source>
        <translation>调整数据布局，使相邻迭代使用相邻元素；或沿连续的轴向量化</translation>
    </message>
    <message>
        <source>legacy events such as objects</source>
        <translation>对象等旧式事件</translation>
    </message>
    <message>
        <source>less indentation</source>
        <translation>更少的缩进</translation>
    </message>
    <message>
        <source>loops were not found: %1</source>
        <translation>未找到循环：%E1</translation>
    </message>
    <message>
        <source>loops were not sampled: %1</source>
        <translation>未对循环采样：%E1</translation>
    </message>
    <message>
        <source>make %1 the innermost loop: no access is strided along it</source>
        <translation>把 %1 作为最内层循环：沿它没有跨步访问</translation>
    </message>
    <message>
        <source>make a loop further out parallel instead, or run this one on one thread</source>
        <translation>改为并行更外层的循环，或让此循环在单线程上运行</translation>
    </message>
    <message>
        <source>make a loop that does not change that index the innermost, or gather the elements into a contiguous buffer once and use that</source>
        <translation>把不改变该索引的循环放到最内层，或先把元素一次性收集到连续缓冲区再使用</translation>
    </message>
    <message>
        <source>make its iterations independent, contiguous and free of branches, and ask the compiler why it does not vectorise (-fopt-info-vec-missed, -Rpass-analysis=loop-vectorize)</source>
        <translation>使各次迭代相互独立、访问连续且没有分支，并询问编译器为何不向量化（-fopt-info-vec-missed、-Rpass-analysis=loop-vectorize）</translation>
    </message>
    <message>
        <source>make sure that no two iterations touch the same element of %1, or make the loop serial</source>
        <translation>确保任意两次迭代都不访问 %1 的同一元素，或把循环改为串行</translation>
    </message>
    <message>
        <source>make the divisor a constant, or count quotient and remainder with two loops; integer division has no vector form</source>
        <translation>把除数变为常量，或用两层循环分别计数商和余数；整数除法没有向量形式</translation>
    </message>
    <message>
        <source>making a context</source>
        <translation>创建上下文</translation>
    </message>
    <message>
        <source>making a stream</source>
        <translation>创建流</translation>
    </message>
    <message>
        <source>making an event</source>
        <translation>创建事件</translation>
    </message>
    <message>
        <source>more indentation</source>
        <translation>更多的缩进</translation>
    </message>
    <message>
        <source>multiply by a reciprocal that is computed outside the loop, or bring the terms over one denominator; both change the rounding</source>
        <translation>改为乘以在循环外算好的倒数，或把各项通分；两者都会改变舍入</translation>
    </message>
    <message>
        <source>nested loops on %1 are one thread, which needs a GPU</source>
        <translation>绑定到 %1 的嵌套循环是同一个线程，这需要 GPU</translation>
    </message>
    <message>
        <source>no backend can run %1: %2</source>
        <translation>没有后端能运行 %1：%E2</translation>
    </message>
    <message>
        <source>no buffer %1 is used there; the buffers are %2</source>
        <translation>那里没有用到缓冲区 %1；缓冲区有 %2</translation>
    </message>
    <message>
        <source>no buffer for perf events: %1; raise kernel.perf_event_mlock_kb</source>
        <translation>没有供 perf 事件使用的缓冲区：%1；请调高 kernel.perf_event_mlock_kb</translation>
    </message>
    <message>
        <source>no element is left for its mode &apos;%1&apos; to repeat</source>
        <translation>没有剩余元素可供其模式 &apos;%1&apos; 重复</translation>
    </message>
    <message>
        <source>no frame&apos;s label starts with &apos;%1&apos;</source>
        <translation>没有标签以 &apos;%1&apos; 开头的帧</translation>
    </message>
    <message>
        <source>no graph was replayed: only an entry that launches kernels on a GPU, and is not recursive, has any</source>
        <translation>没有重放任何 Graph：只有在 GPU 上启动 Kernel 且不递归的入口函数才有 Graph</translation>
    </message>
    <message>
        <source>no loop reads %1</source>
        <translation>没有循环读取 %1</translation>
    </message>
    <message>
        <source>no module has the path, name or class &apos;%1&apos;</source>
        <translation>没有路径、名称或类为 &apos;%1&apos; 的模块</translation>
    </message>
    <message>
        <source>no operator of the recording matches &apos;%1&apos;</source>
        <translation>录制中没有与 &apos;%1&apos; 匹配的算子</translation>
    </message>
    <message>
        <source>no pass has &apos;%1&apos; in its name</source>
        <translation>没有名称包含 &apos;%1&apos; 的 Pass</translation>
    </message>
    <message>
        <source>no reason given</source>
        <translation>未给出原因</translation>
    </message>
    <message>
        <source>no reduction is initialised inside the loop %1</source>
        <translation>循环 %1 内没有初始化任何归约</translation>
    </message>
    <message>
        <source>no slice has a name that matches the regular expression &apos;%1&apos;</source>
        <translation>没有名称与正则表达式 &apos;%1&apos; 匹配的切片</translation>
    </message>
    <message>
        <source>no slice is called &apos;%1&apos;</source>
        <translation>没有名为 &apos;%1&apos; 的切片</translation>
    </message>
    <message>
        <source>no slice is named &apos;%1&apos;</source>
        <translation>没有名为 &apos;%1&apos; 的切片</translation>
    </message>
    <message>
        <source>no slice&apos;s name starts with &apos;%1&apos;, so it cannot mark steps</source>
        <translation>没有名称以 &apos;%1&apos; 开头的切片，因此无法用它标记 Step</translation>
    </message>
    <message>
        <source>no step is of the phase &apos;%1&apos;. The trace has: %2</source>
        <translation>没有属于阶段 &apos;%1&apos; 的 Step。此 Trace 有：%2</translation>
    </message>
    <message>
        <source>no track has &apos;%1&apos; in its name</source>
        <translation>没有名称包含 &apos;%1&apos; 的轨道</translation>
    </message>
    <message>
        <source>no whole step is left after %1 of warm-up</source>
        <translation>去掉 %1 个预热后没有完整的 Step</translation>
    </message>
    <message>
        <source>no work is of the class &apos;%1&apos;</source>
        <translation>没有属于类别 &apos;%1&apos; 的工作</translation>
    </message>
    <message>
        <source>node %1 (%2): %3</source>
        <translation>节点 %1（%2）：%E3</translation>
    </message>
    <message>
        <source>none of its threads has samples</source>
        <translation>它的线程都没有样本</translation>
    </message>
    <message>
        <source>not on %1, as %2</source>
        <translation>未使用 %1，原因：%E2</translation>
    </message>
    <message>
        <source>not on %1, as %2; %3</source>
        <translation>未使用 %1，原因：%E2；%T3</translation>
    </message>
    <message>
        <source>nothing accumulates over the loop %1</source>
        <translation>没有任何值沿循环 %1 累加</translation>
    </message>
    <message>
        <source>nothing gives %1</source>
        <translation>没有任何节点给出 %1</translation>
    </message>
    <message>
        <source>nothing gives %1 a value: it is not an extent of any parameter</source>
        <translation>%1 得不到值：它不是任何参数的长度</translation>
    </message>
    <message>
        <source>one T.Else may follow T.Then</source>
        <translation>T.Then 之后只能有一个 T.Else</translation>
    </message>
    <message>
        <source>one element of a buffer to store to</source>
        <translation>用于存入的一个缓冲区元素</translation>
    </message>
    <message>
        <source>one event</source>
        <translation>某个事件</translation>
    </message>
    <message>
        <source>one lane of this loop may read what another writes: they ran in order, but TVM reads all lanes first, and would get other results</source>
        <translation>此循环的一个通道可能读取另一个通道写入的内容：它们是按顺序运行的，但 TVM 会先读取所有通道，结果会不同</translation>
    </message>
    <message>
        <source>one nest writes all of %1 (%2) before another reads it, and the L2 cache holds %3. Such buffers are %4 of the traffic</source>
        <translation>一个循环嵌套写完整个 %1（%2）后另一个才读取它，而 L2 缓存只有 %3。这类缓冲区占访存量的 %4</translation>
    </message>
    <message>
        <source>one of the loops has no iterations</source>
        <translation>其中一个循环没有迭代</translation>
    </message>
    <message>
        <source>one of the recordings has no samples to compare</source>
        <translation>其中一份录制没有可比较的样本</translation>
    </message>
    <message>
        <source>only Nsight Compute can read its reports. Export this one, and open the result: ncu --import %1 --csv --page details &gt; %2</source>
        <translation>只有 Nsight Compute 能读取它的报告。请导出后打开结果：ncu --import %1 --csv --page details &gt; %2</translation>
    </message>
    <message>
        <source>only Nsight Systems can read its reports. Export this one, and open the result: nsys export --type sqlite -o %1 %2</source>
        <translation>只有 Nsight Systems 能读取它的报告。请导出后打开结果：nsys export --type sqlite -o %1 %2</translation>
    </message>
    <message>
        <source>only a dense buffer has a view</source>
        <translation>只有稠密缓冲区才有视图</translation>
    </message>
    <message>
        <source>only a sum, a product, a minimum or a maximum can be reduced across threads</source>
        <translation>只有求和、求积、最小值或最大值可以跨线程归约</translation>
    </message>
    <message>
        <source>only its default activations are supported</source>
        <translation>只支持其默认的激活函数</translation>
    </message>
    <message>
        <source>only names can be assigned in an R.function</source>
        <translation>R.function 中只能对名称赋值</translation>
    </message>
    <message>
        <source>only one of the two has a timeline</source>
        <translation>两者中只有一个有时间线</translation>
    </message>
    <message>
        <source>only one of the two has a timeline. To compare the memory of a trace with a snapshot, give --memory</source>
        <translation>两者中只有一个有时间线。要比较 Trace 与快照的内存，请加 --memory</translation>
    </message>
    <message>
        <source>only rows that are quantised along their last axis can be gathered</source>
        <translation>只能收集沿最后一个轴量化的行</translation>
    </message>
    <message>
        <source>only spatial statistics are supported</source>
        <translation>只支持空间统计量</translation>
    </message>
    <message>
        <source>only tensors are supported</source>
        <translation>只支持张量</translation>
    </message>
    <message>
        <source>only the CPU&apos;s caches were emptied, and not the GPU&apos;s</source>
        <translation>只清空了 CPU 的缓存，没有清空 GPU 的</translation>
    </message>
    <message>
        <source>only the last index of %1 can be a vector</source>
        <translation>%1 只有最后一个索引可以是向量</translation>
    </message>
    <message>
        <source>only the state at the dump is known</source>
        <translation>只知道转储时的状态</translation>
    </message>
    <message>
        <source>opcode %1 builds no plain data</source>
        <translation>操作码 %1 构造的不是纯数据</translation>
    </message>
    <message>
        <source>or open the .xplane.pb beside it, which has every event</source>
        <translation>或打开旁边的 .xplane.pb，它包含全部事件</translation>
    </message>
    <message>
        <source>out of memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>out of memory: cannot allocate %1 for %2 (this machine has %3, and the run already holds %4)</source>
        <translation>内存不足：无法为 %E2 分配 %1（此机器有 %3，本次运行已占用 %4）</translation>
    </message>
    <message>
        <source>out-of-bounds access to %1: element %2 is outside its memory, which holds %3</source>
        <translation>越界访问 %1：元素 %2 在其内存之外，该内存只有 %3 个元素</translation>
    </message>
    <message>
        <source>out-of-bounds access to %1: index %2 is outside [0, %3) in dimension %4</source>
        <translation>越界访问 %1：第 %4 维的索引 %2 不在 [0, %3) 内</translation>
    </message>
    <message>
        <source>packed batches and scaled angles are not supported</source>
        <translation>不支持打包的批次和缩放的角度</translation>
    </message>
    <message>
        <source>packets from the system&apos;s kernel</source>
        <translation>来自系统内核的数据包</translation>
    </message>
    <message>
        <source>parts of Chrome&apos;s older event bundles</source>
        <translation>Chrome 旧式事件包的一部分</translation>
    </message>
    <message>
        <source>perf events are denied (%1), so loops were sampled with a timer</source>
        <translation>perf 事件被拒绝（%E1），因此改用计时器对循环采样</translation>
    </message>
    <message>
        <source>perf&apos;s own copy of it, which has the right build id, is used</source>
        <translation>改用 perf 自己的副本，其 build id 正确</translation>
    </message>
    <message>
        <source>perf_event_open: %1; kernel.perf_event_paranoid is %2, and `sudo sysctl kernel.perf_event_paranoid=%3` allows them</source>
        <translation>perf_event_open: %1；kernel.perf_event_paranoid 为 %2，执行 `sudo sysctl kernel.perf_event_paranoid=%3` 即可允许</translation>
    </message>
    <message>
        <source>perf_event_open: %1; kernel.perf_event_paranoid is %2, which allows them, so a security policy such as a container&apos;s denies them; in Docker, add --cap-add PERFMON</source>
        <translation>perf_event_open: %1；kernel.perf_event_paranoid 为 %2，本已允许，因此是容器等的安全策略拒绝了它们；在 Docker 中请加上 --cap-add PERFMON</translation>
    </message>
    <message>
        <source>perf_event_open: %1; this system has no kernel.perf_event_paranoid, so it may lack perf events</source>
        <translation>perf_event_open: %1；此系统没有 kernel.perf_event_paranoid，可能不支持 perf 事件</translation>
    </message>
    <message>
        <source>phases %1</source>
        <translation>事件类型 %1</translation>
    </message>
    <message>
        <source>pointers and strings cannot be computed with</source>
        <translation>指针和字符串不能参与计算</translation>
    </message>
    <message>
        <source>pprof stacks</source>
        <translation>pprof 调用栈</translation>
    </message>
    <message>
        <source>process %1 cannot be sampled: %2</source>
        <translation>无法对进程 %1 采样：%2</translation>
    </message>
    <message>
        <source>query needs either --sql TEXT or --example NAME</source>
        <translation>query 需要 --sql TEXT 或 --example NAME 之一</translation>
    </message>
    <message>
        <source>reading a timer</source>
        <translation>读取计时器</translation>
    </message>
    <message>
        <source>reading the GPU&apos;s clock</source>
        <translation>读取 GPU 时钟</translation>
    </message>
    <message>
        <source>record needs -- COMMAND, or --pid N</source>
        <translation>record 需要 -- COMMAND 或 --pid N</translation>
    </message>
    <message>
        <source>record needs -o RUN.json</source>
        <translation>record 需要 -o RUN.json</translation>
    </message>
    <message>
        <source>recording an event</source>
        <translation>记录事件</translation>
    </message>
    <message>
        <source>records that lack some of their fields</source>
        <translation>缺少部分字段的记录</translation>
    </message>
    <message>
        <source>reordered and prepacked weights are not supported</source>
        <translation>不支持重排过的和预打包的权重</translation>
    </message>
    <message>
        <source>report needs -o OUT.html</source>
        <translation>report 需要 -o OUT.html</translation>
    </message>
    <message>
        <source>result %1 is not finite in %2 of its %3 values</source>
        <translation>结果 %1 的 %3 个值中有 %2 个不是有限值</translation>
    </message>
    <message>
        <source>rocprofv3&apos;s JSON is cut short before its first record</source>
        <translation>rocprofv3 的 JSON 在第一条记录之前就被截断</translation>
    </message>
    <message>
        <source>rocprofv3&apos;s JSON is damaged before its first record</source>
        <translation>rocprofv3 的 JSON 在第一条记录之前就已损坏</translation>
    </message>
    <message>
        <source>rotation and a shared cache are not supported</source>
        <translation>不支持旋转和共享缓存</translation>
    </message>
    <message>
        <source>run in parallel a loop whose iterations have elements of %1 to themselves, or give each iteration its own copy of %1 and combine the copies afterwards</source>
        <translation>改为并行各次迭代独占 %1 中元素的循环，或给每次迭代一份 %1 的副本，之后再合并</translation>
    </message>
    <message>
        <source>sampled stacks have no times, so they have no range</source>
        <translation>采样的调用栈没有时间，因此没有范围</translation>
    </message>
    <message>
        <source>save one of its kernels with loopscope extract</source>
        <translation>请用 loopscope extract 保存它的一个 Kernel</translation>
    </message>
    <message>
        <source>scopes, lets and allocations are nested more than %1 deep</source>
        <translation>作用域、let 和分配的嵌套超过 %1 层</translation>
    </message>
    <message>
        <source>screenshot needs -o OUT.png</source>
        <translation>screenshot 需要 -o OUT.png</translation>
    </message>
    <message>
        <source>several loops have that name; write %1</source>
        <translation>有多个循环叫这个名称；请写成 %1</translation>
    </message>
    <message>
        <source>several traces</source>
        <translation>多个 Trace</translation>
    </message>
    <message>
        <source>signal %1 (%2)</source>
        <translation>信号 %1（%2）</translation>
    </message>
    <message>
        <source>sinks, normalised heads and quantised caches are not supported</source>
        <translation>不支持 sink、归一化的头和量化的缓存</translation>
    </message>
    <message>
        <source>something else</source>
        <translation>其他内容</translation>
    </message>
    <message>
        <source>speedscope stacks</source>
        <translation>speedscope 调用栈</translation>
    </message>
    <message>
        <source>starting a capture</source>
        <translation>开始捕获</translation>
    </message>
    <message>
        <source>starting the driver</source>
        <translation>启动驱动</translation>
    </message>
    <message>
        <source>step %1 (%2): %3</source>
        <translation>第 %1 步（%2）：%E3</translation>
    </message>
    <message>
        <source>step %1 has no &quot;command&quot;</source>
        <translation>第 %1 步没有 &quot;command&quot;</translation>
    </message>
    <message>
        <source>step marker</source>
        <translation>Step 标记</translation>
    </message>
    <message>
        <source>steps end with</source>
        <translation>Step 的终点</translation>
    </message>
    <message>
        <source>such as %1</source>
        <translation>例如 %1</translation>
    </message>
    <message>
        <source>such as %1, of %2</source>
        <translation>例如 %1，时长 %2</translation>
    </message>
    <message>
        <source>syntax error: &apos;%1&apos; closes nothing</source>
        <translation>语法错误：&apos;%1&apos; 没有对应的开括号</translation>
    </message>
    <message>
        <source>syntax error: &apos;%1&apos; does not match the &apos;%2&apos; on line %3</source>
        <translation>语法错误：&apos;%1&apos; 与第 %3 行的 &apos;%2&apos; 不匹配</translation>
    </message>
    <message>
        <source>syntax error: &apos;%1&apos; is never closed</source>
        <translation>语法错误：&apos;%1&apos; 没有闭合</translation>
    </message>
    <message>
        <source>syntax error: &apos;%1&apos; is not a number</source>
        <translation>语法错误：&apos;%1&apos; 不是数字</translation>
    </message>
    <message>
        <source>syntax error: expected %1, but found %2</source>
        <translation>语法错误：应为 %E1，实际是 %E2</translation>
    </message>
    <message>
        <source>syntax error: this cannot be assigned to</source>
        <translation>语法错误：不能对它赋值</translation>
    </message>
    <message>
        <source>syntax error: this indentation matches no outer level</source>
        <translation>语法错误：此缩进与任何外层都不匹配</translation>
    </message>
    <message>
        <source>syntax error: this string is never closed</source>
        <translation>语法错误：此字符串没有闭合</translation>
    </message>
    <message>
        <source>syntax error: too many levels of indentation</source>
        <translation>语法错误：缩进层数过多</translation>
    </message>
    <message>
        <source>syntax error: unexpected character &apos;%1&apos;</source>
        <translation>语法错误：意外的字符 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>syntax error: unexpected control character %1</source>
        <translation>语法错误：意外的控制字符 %1</translation>
    </message>
    <message>
        <source>syntax error: unexpected non-breaking space</source>
        <translation>语法错误：意外的不换行空格</translation>
    </message>
    <message>
        <source>tensors of %1 are not supported</source>
        <translation>不支持 %1 类型的张量</translation>
    </message>
    <message>
        <source>that makes over %1 copies of a statement, so split %2 first</source>
        <translation>这会使一条语句的副本超过 %1 份，请先拆分 %2</translation>
    </message>
    <message>
        <source>that sampler needs perf events: %1</source>
        <translation>该采样器需要 perf 事件：%E1</translation>
    </message>
    <message>
        <source>that time is outside the history of %1, which lasts %2</source>
        <translation>该时间不在 %1 的历史之内，其历史长 %2</translation>
    </message>
    <message>
        <source>the %1 buffer %2 cannot last from one launch to the next</source>
        <translation>%1 缓冲区 %2 不能从一次启动保留到下一次</translation>
    </message>
    <message>
        <source>the .npy element type &apos;%1&apos; is not a bool, an integer or a float</source>
        <translation>.npy 的元素类型 &apos;%1&apos; 不是布尔、整数或浮点数</translation>
    </message>
    <message>
        <source>the .npy header has no &apos;%1&apos;</source>
        <translation>.npy 头中没有 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>the .npy header is cut short</source>
        <translation>.npy 头被截断</translation>
    </message>
    <message>
        <source>the .npy shape (%1) is not valid</source>
        <translation>.npy 的形状 (%1) 无效</translation>
    </message>
    <message>
        <source>the .npz file cannot be read: %1</source>
        <translation>无法读取 .npz 文件：%E1</translation>
    </message>
    <message>
        <source>the .npz file has no arrays</source>
        <translation>.npz 文件中没有数组</translation>
    </message>
    <message>
        <source>the CUDA toolkit</source>
        <translation>CUDA 工具包</translation>
    </message>
    <message>
        <source>the JSON has a value of more than %1, which is the limit</source>
        <translation>JSON 中有一个值超过 %1 的上限</translation>
    </message>
    <message>
        <source>the JSON is cut short before its first whole event</source>
        <translation>JSON 在第一个完整事件之前就被截断</translation>
    </message>
    <message>
        <source>the NVIDIA driver is for CUDA %1, and this build needs one for CUDA %2</source>
        <translation>NVIDIA 驱动适用于 CUDA %1，而此构建需要适用于 CUDA %2 的驱动</translation>
    </message>
    <message>
        <source>the NVIDIA driver is too old: it has no %1</source>
        <translation>NVIDIA 驱动太旧：它没有 %1</translation>
    </message>
    <message>
        <source>the Relax operators ran on Loopscope&apos;s own kernels, so their times say nothing of TVM&apos;s; apply TVM&apos;s LegalizeOps pass to time those</source>
        <translation>Relax 算子是用 Loopscope 自己的 Kernel 运行的，因此其耗时不能反映 TVM 的情况；要测 TVM 的 Kernel，请先应用其 LegalizeOps Pass</translation>
    </message>
    <message>
        <source>the XPlane file is cut short or damaged before its first whole plane</source>
        <translation>XPlane 文件在第一个完整的 plane 之前就被截断或损坏</translation>
    </message>
    <message>
        <source>the action &quot;%1&quot;</source>
        <translation>动作 &quot;%1&quot;</translation>
    </message>
    <message>
        <source>the archive has more than %1 files, which is the limit</source>
        <translation>归档中的文件超过 %1 个的上限</translation>
    </message>
    <message>
        <source>the archive is cut short or damaged</source>
        <translation>归档被截断或已损坏</translation>
    </message>
    <message>
        <source>the archive is cut short or damaged: %1</source>
        <translation>归档被截断或已损坏：%E1</translation>
    </message>
    <message>
        <source>the archive is encrypted. Unpack it first</source>
        <translation>归档已加密。请先解包</translation>
    </message>
    <message>
        <source>the argument &apos;%1&apos; of %2 is not supported</source>
        <translation>不支持 %2 的参数 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>the argument &apos;data&apos; of %1 is not supported</source>
        <translation>不支持 %1 的参数 &apos;data&apos;</translation>
    </message>
    <message>
        <source>the backend %1 cannot be used: %2</source>
        <translation>无法使用后端 %1：%E2</translation>
    </message>
    <message>
        <source>the backend %1 was skipped: %2</source>
        <translation>已跳过后端 %1：%E2</translation>
    </message>
    <message>
        <source>the block has a T.init already</source>
        <translation>该块已有 T.init</translation>
    </message>
    <message>
        <source>the block has a T.where already</source>
        <translation>该块已有 T.where</translation>
    </message>
    <message>
        <source>the bounds of %1 are read from memory, and depend on %2</source>
        <translation>%1 的边界从内存读取，且依赖于 %2</translation>
    </message>
    <message>
        <source>the bounds of %1 change from one iteration of %2 to the next</source>
        <translation>%1 的边界随 %2 的每次迭代而变化</translation>
    </message>
    <message>
        <source>the bounds of %1 depend on %2</source>
        <translation>%1 的边界依赖于 %2</translation>
    </message>
    <message>
        <source>the bounds of %1 would be read from memory even if %2 had no iterations</source>
        <translation>即使 %2 没有迭代，也会从内存读取 %1 的边界</translation>
    </message>
    <message>
        <source>the buffer %1</source>
        <translation>缓冲区 %1</translation>
    </message>
    <message>
        <source>the columns of the samples differ in length</source>
        <translation>样本各列的长度不同</translation>
    </message>
    <message>
        <source>the compiler must allow for arguments that overlap. Told that they do not, %1</source>
        <translation>编译器必须考虑参数重叠的情况。若告知它们不重叠，%T1</translation>
    </message>
    <message>
        <source>the constant&apos;s rows differ in length</source>
        <translation>常量各行的长度不同</translation>
    </message>
    <message>
        <source>the count of a shift is negative</source>
        <translation>移位的位数为负</translation>
    </message>
    <message>
        <source>the data is damaged or cut short: %1 needs %2 bytes, but %3 are there</source>
        <translation>数据已损坏或被截断：%1 需要 %2 字节，但只有 %3 字节</translation>
    </message>
    <message>
        <source>the data of %1 has %2 bytes, but %3 needs %4</source>
        <translation>%1 的数据有 %2 字节，但 %3 需要 %4 字节</translation>
    </message>
    <message>
        <source>the data of %1 is in &apos;%2&apos;, which is outside the model&apos;s folder</source>
        <translation>%1 的数据在 &apos;%2&apos; 中，位于模型的文件夹之外</translation>
    </message>
    <message>
        <source>the data of %1 should be in %2: %3</source>
        <translation>%1 的数据应在 %2 中：%E3</translation>
    </message>
    <message>
        <source>the data of this constant is not in the text, and the types around it do not fix its shape; give it with --input %1=FILE</source>
        <translation>此常量的数据不在文本中，周围的类型也无法确定其形状；请用 --input %1=FILE 给出</translation>
    </message>
    <message>
        <source>the database was written by a newer Loopscope</source>
        <translation>该数据库由更新版本的 Loopscope 写出</translation>
    </message>
    <message>
        <source>the dumps hold more than %1, which is the limit</source>
        <translation>转储的内容超过 %1 的上限</translation>
    </message>
    <message>
        <source>the element type %1 is not supported</source>
        <translation>不支持元素类型 %1</translation>
    </message>
    <message>
        <source>the end of the expression</source>
        <translation>表达式的结尾</translation>
    </message>
    <message>
        <source>the end of the file</source>
        <translation>文件末尾</translation>
    </message>
    <message>
        <source>the end of the line</source>
        <translation>行尾</translation>
    </message>
    <message>
        <source>the export would replace the file that it is made from</source>
        <translation>导出会替换其源文件</translation>
    </message>
    <message>
        <source>the expression has more than %1 levels of operators</source>
        <translation>表达式的运算符超过 %1 层</translation>
    </message>
    <message>
        <source>the expression is nested more than %1 deep</source>
        <translation>表达式的嵌套超过 %1 层</translation>
    </message>
    <message>
        <source>the extent of %1 must be a constant</source>
        <translation>%1 的长度必须是常量</translation>
    </message>
    <message>
        <source>the factors must be positive, with a product of at most %1</source>
        <translation>因子必须为正，且乘积不超过 %1</translation>
    </message>
    <message>
        <source>the file decompresses to over %1 times its size, which is the limit; if it is a trace, decompress it first</source>
        <translation>文件解压后超过其大小 %1 倍的上限；如果它是 Trace，请先解压</translation>
    </message>
    <message>
        <source>the file has changed since it was opened</source>
        <translation>文件在打开之后已被更改</translation>
    </message>
    <message>
        <source>the file has no TVMScript in it: no @T.prim_func, @R.function or @I.ir_module</source>
        <translation>文件中没有 TVMScript：没有 @T.prim_func、@R.function 或 @I.ir_module</translation>
    </message>
    <message>
        <source>the file has the wrong shape for result %1: it must be %2, but is %3</source>
        <translation>文件的形状与结果 %1 不符：应为 %2，实际是 %3</translation>
    </message>
    <message>
        <source>the file has the wrong type for result %1: it must be %2, but is %3</source>
        <translation>文件的类型与结果 %1 不符：应为 %2，实际是 %3</translation>
    </message>
    <message>
        <source>the file holds more than %1, which is the limit</source>
        <translation>文件的内容超过 %1 的上限</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>文件为空</translation>
    </message>
    <message>
        <source>the first is %1</source>
        <translation>第一处是 %1</translation>
    </message>
    <message>
        <source>the first is nested over %1 deep, which is the limit</source>
        <translation>第一处的嵌套超过 %1 层的上限</translation>
    </message>
    <message>
        <source>the folder has more than %1 files, which is the limit</source>
        <translation>文件夹中的文件超过 %1 个的上限</translation>
    </message>
    <message>
        <source>the folder has no files</source>
        <translation>文件夹中没有文件</translation>
    </message>
    <message>
        <source>the function %1 returns nothing</source>
        <translation>函数 %1 没有返回值</translation>
    </message>
    <message>
        <source>the function has returned already</source>
        <translation>函数已经返回</translation>
    </message>
    <message>
        <source>the function returns nothing</source>
        <translation>函数没有返回值</translation>
    </message>
    <message>
        <source>the fused loop would have more iterations than an %1 can count</source>
        <translation>融合后循环的迭代次数会超出 %1 的范围</translation>
    </message>
    <message>
        <source>the gzip data is corrupt</source>
        <translation>gzip 数据已损坏</translation>
    </message>
    <message>
        <source>the gzip data is cut short</source>
        <translation>gzip 数据被截断</translation>
    </message>
    <message>
        <source>the index %1 is outside an axis of %2</source>
        <translation>索引 %1 超出了长度为 %2 的轴</translation>
    </message>
    <message>
        <source>the index of %1 is a quotient, a remainder or a product of %2. The compiler works it out for each element, and cannot load vectors</source>
        <translation>%1 的索引是 %2 的商、余数或乘积。编译器要为每个元素计算它，无法按向量加载</translation>
    </message>
    <message>
        <source>the index of %1 is read from memory and changes with %2, so each element takes a load of its own</source>
        <translation>%1 的索引从内存读取且随 %2 变化，因此每个元素都要单独加载一次</translation>
    </message>
    <message>
        <source>the index of %1 is read from memory and changes with %2, so each element takes a store of its own</source>
        <translation>%1 的索引从内存读取且随 %2 变化，因此每个元素都要单独存储一次</translation>
    </message>
    <message>
        <source>the initialisation on line %1 is not the first thing in its loops</source>
        <translation>第 %1 行的初始化不是其所在循环中的第一项</translation>
    </message>
    <message>
        <source>the input %1 has the wrong shape: it must be %2, but is %3</source>
        <translation>输入 %1 的形状不对：应为 %2，实际是 %3</translation>
    </message>
    <message>
        <source>the input %1 has the wrong type: it must be %2, but is %3</source>
        <translation>输入 %1 的类型不对：应为 %2，实际是 %3</translation>
    </message>
    <message>
        <source>the input %1: %2</source>
        <translation>输入 %1：%E2</translation>
    </message>
    <message>
        <source>the instructions that the core can issue in a cycle</source>
        <translation>核心每周期能发射的指令数</translation>
    </message>
    <message>
        <source>the integer does not fit in 64 bits</source>
        <translation>整数超出 64 位</translation>
    </message>
    <message>
        <source>the intrinsic %1 is not supported; only the integer dot products of x86 are</source>
        <translation>不支持内建指令 %1；只支持 x86 的整数点积</translation>
    </message>
    <message>
        <source>the iterations cannot share a vector</source>
        <translation>各次迭代无法共用一个向量</translation>
    </message>
    <message>
        <source>the job before it to end</source>
        <translation>等前一个任务结束</translation>
    </message>
    <message>
        <source>the kernel is called with several shapes</source>
        <translation>该 Kernel 以多种形状被调用</translation>
    </message>
    <message>
        <source>the lambda must take %1 arguments</source>
        <translation>lambda 必须接受 %1 个参数</translation>
    </message>
    <message>
        <source>the lanes of %1 would share %2</source>
        <translation>%1 的各通道会共用 %2</translation>
    </message>
    <message>
        <source>the lanes of this loop of %1 cannot take their steps together, so it is compiled as a plain one, as in TVM</source>
        <translation>%1 的这个循环的各通道无法同步执行，因此与 TVM 一样把它编译为普通循环</translation>
    </message>
    <message>
        <source>the layout %1 cannot be turned into %2</source>
        <translation>布局 %1 无法转换为 %2</translation>
    </message>
    <message>
        <source>the list has no item %1</source>
        <translation>列表中没有第 %1 项</translation>
    </message>
    <message>
        <source>the loop %1 around it is already %2</source>
        <translation>它外层的循环 %1 已经是 %2 的</translation>
    </message>
    <message>
        <source>the loop %1 could then no longer be %2: %3</source>
        <translation>那样循环 %1 就不能再是 %2 的：%E3</translation>
    </message>
    <message>
        <source>the loop %1 inside it is already %2</source>
        <translation>它内层的循环 %1 已经是 %2 的</translation>
    </message>
    <message>
        <source>the loop %1 is gone</source>
        <translation>循环 %1 已不存在</translation>
    </message>
    <message>
        <source>the loop %1 is no axis of %2, as in a reduction; use compute_at</source>
        <translation>循环 %1 不是 %2 的轴（归约即是如此）；请使用 compute_at</translation>
    </message>
    <message>
        <source>the loop %1 would have to be divided, but %2</source>
        <translation>必须拆分循环 %1，但%T2</translation>
    </message>
    <message>
        <source>the loop is launched %1 times in a step. Each launch takes %2, of which the busiest thread works %3</source>
        <translation>该循环在一个 Step 中启动 %1 次。每次启动耗时 %2，其中最忙的线程工作 %3</translation>
    </message>
    <message>
        <source>the loop is scalar</source>
        <translation>该循环是标量循环</translation>
    </message>
    <message>
        <source>the loop is scalar: each of its %1 floating-point instructions works on one number</source>
        <translation>该循环是标量循环：其 %1 条浮点指令每条只处理一个数</translation>
    </message>
    <message>
        <source>the loop is scalar: each of its %1 floating-point instructions works on one number, and it branches</source>
        <translation>该循环是标量循环：其 %1 条浮点指令每条只处理一个数，而且含有分支</translation>
    </message>
    <message>
        <source>the loops of a reduction across threads must hold nothing else</source>
        <translation>跨线程归约的循环中不能有其他内容</translation>
    </message>
    <message>
        <source>the loops were not diagnosed: %1</source>
        <translation>未诊断循环：%E1</translation>
    </message>
    <message>
        <source>the machine was too busy to measure its roofs</source>
        <translation>机器太忙，无法测量其性能上限</translation>
    </message>
    <message>
        <source>the memory of %1 is also reached through %2</source>
        <translation>%1 的内存还会通过 %2 访问</translation>
    </message>
    <message>
        <source>the memory that flushes the caches</source>
        <translation>用于清空缓存的内存</translation>
    </message>
    <message>
        <source>the memory that measures bandwidth</source>
        <translation>用于测量带宽的内存</translation>
    </message>
    <message>
        <source>the metadata is not as TVM prints it: %1</source>
        <translation>元数据与 TVM 打印的格式不符：%1</translation>
    </message>
    <message>
        <source>the module has no %1 called %2</source>
        <translation>模块中没有名为 %2 的 %1</translation>
    </message>
    <message>
        <source>the name must end in .html</source>
        <translation>名称必须以 .html 结尾</translation>
    </message>
    <message>
        <source>the name must end in .json, .csv or .sqlite, and the first two may be followed by .gz or .zst</source>
        <translation>名称必须以 .json、.csv 或 .sqlite 结尾，前两种之后可再加 .gz 或 .zst</translation>
    </message>
    <message>
        <source>the name must end in .png</source>
        <translation>名称必须以 .png 结尾</translation>
    </message>
    <message>
        <source>the new loops of %1 cannot be written into this file; if it imports TVMScript under another name than T, change that first</source>
        <translation>无法把 %1 的新循环写入此文件；如果它导入 TVMScript 时用的名称不是 T，请先改过来</translation>
    </message>
    <message>
        <source>the new tensors that %1 writes must follow all that it reads</source>
        <translation>%1 写入的新张量必须排在它读取的所有张量之后</translation>
    </message>
    <message>
        <source>the number of lost samples is negative</source>
        <translation>丢失的样本数为负</translation>
    </message>
    <message>
        <source>the operator %1 is not supported</source>
        <translation>不支持算子 %1</translation>
    </message>
    <message>
        <source>the output %1: %2</source>
        <translation>输出 %1：%E2</translation>
    </message>
    <message>
        <source>the parallel loop %1 may race: which elements of %2 an iteration touches cannot be worked out from the text, and the loop writes that buffer</source>
        <translation>并行循环 %1 可能存在数据竞争：无法从文本推断一次迭代访问 %2 的哪些元素，而循环会写入该缓冲区</translation>
    </message>
    <message>
        <source>the parallel loop %1 races, so its results can change from run to run: %1 = %2 reads %3 on line %4, and %1 = %5 writes it on line %6</source>
        <translation>并行循环 %1 存在数据竞争，每次运行的结果可能不同：%1 = %2 在第 %4 行读取 %3，而 %1 = %5 在第 %6 行写入它</translation>
    </message>
    <message>
        <source>the parallel loop %1 races, so its results can change from run to run: %1 = %2 writes %3 on line %4, and %1 = %5 reads it on line %6</source>
        <translation>并行循环 %1 存在数据竞争，每次运行的结果可能不同：%1 = %2 在第 %4 行写入 %3，而 %1 = %5 在第 %6 行读取它</translation>
    </message>
    <message>
        <source>the parallel loop %1 races, so its results can change from run to run: %1 = %2 writes %3 on line %4, and %1 = %5 writes it on line %6</source>
        <translation>并行循环 %1 存在数据竞争，每次运行的结果可能不同：%1 = %2 在第 %4 行写入 %3，而 %1 = %5 在第 %6 行也写入它</translation>
    </message>
    <message>
        <source>the parameter %1 has no shape and dtype to make a value from; give one with --input %1=FILE</source>
        <translation>参数 %1 没有可用来生成值的形状和 dtype；请用 --input %1=FILE 给出</translation>
    </message>
    <message>
        <source>the parameter %1 has no shape: it needs a T.match_buffer</source>
        <translation>参数 %1 没有形状：它需要 T.match_buffer</translation>
    </message>
    <message>
        <source>the parameter %1 is a vector: pass it in a buffer</source>
        <translation>参数 %1 是向量：请通过缓冲区传入</translation>
    </message>
    <message>
        <source>the parameter %1 of %2</source>
        <translation>%2 的参数 %1</translation>
    </message>
    <message>
        <source>the part of Loopscope that reads programs</source>
        <translation>Loopscope 中读取程序的部分</translation>
    </message>
    <message>
        <source>the part of Loopscope that reads x86-64 binaries, with LLVM 22 and libdw</source>
        <translation>Loopscope 中借助 LLVM 22 和 libdw 读取 x86-64 二进制文件的部分</translation>
    </message>
    <message>
        <source>the part of Loopscope that runs programs</source>
        <translation>Loopscope 中运行程序的部分</translation>
    </message>
    <message>
        <source>the parts [%1] do not add up to %2</source>
        <translation>各部分 [%1] 之和不等于 %2</translation>
    </message>
    <message>
        <source>the pickle has a string of more than %1, which is the limit</source>
        <translation>此 pickle 中有字符串超过 %1 的上限</translation>
    </message>
    <message>
        <source>the pickle has more than %1 lists and dicts, which is the limit</source>
        <translation>此 pickle 的列表和字典超过 %1 个的上限</translation>
    </message>
    <message>
        <source>the pickle is cut short before the end of any snapshot&apos;s segments</source>
        <translation>此 pickle 在任何快照的段结束之前就被截断</translation>
    </message>
    <message>
        <source>the pickle is damaged near byte %1: %2</source>
        <translation>此 pickle 在第 %1 字节附近损坏：%E2</translation>
    </message>
    <message>
        <source>the pickle repeats its own lists far more often than a snapshot does</source>
        <translation>此 pickle 重复引用自身列表的次数远多于正常快照</translation>
    </message>
    <message>
        <source>the plane at the cut has lost the names of its events</source>
        <translation>截断处的 plane 丢失了事件名称</translation>
    </message>
    <message>
        <source>the pprof profile has no sample types</source>
        <translation>pprof 分析结果没有样本类型</translation>
    </message>
    <message>
        <source>the pprof profile is cut short or damaged. Its names come last, so no part can be read</source>
        <translation>pprof 分析结果被截断或已损坏。其名称位于末尾，因此任何部分都无法读取</translation>
    </message>
    <message>
        <source>the program has no kernels</source>
        <translation>程序没有 Kernel</translation>
    </message>
    <message>
        <source>the range is outside the trace, which lasts %1</source>
        <translation>该范围在 Trace 之外，Trace 长 %1</translation>
    </message>
    <message>
        <source>the range must start before it ends</source>
        <translation>范围的起点必须早于终点</translation>
    </message>
    <message>
        <source>the range of %1 is not fixed</source>
        <translation>%1 的范围不固定</translation>
    </message>
    <message>
        <source>the read of %1 on line %2</source>
        <translation>第 %2 行对 %1 的读取</translation>
    </message>
    <message>
        <source>the read of %1 on line %2 would then follow %3</source>
        <translation>那样第 %2 行对 %1 的读取就会排在%T3之后</translation>
    </message>
    <message>
        <source>the recording is from a file, so its command must be given again</source>
        <translation>此录制来自文件，因此必须重新给出其命令</translation>
    </message>
    <message>
        <source>the recording would be saved over a file of the command</source>
        <translation>保存录制会覆盖该命令的一个文件</translation>
    </message>
    <message>
        <source>the rest of a damaged plane</source>
        <translation>损坏的 plane 的其余部分</translation>
    </message>
    <message>
        <source>the result %1 is a sequence or a map</source>
        <translation>结果 %1 是序列或映射</translation>
    </message>
    <message>
        <source>the run failed: %1</source>
        <translation>运行失败：%E1</translation>
    </message>
    <message>
        <source>the run was saved in format %1 by a newer Loopscope; this one reads up to format %2</source>
        <translation>此运行记录由更新版本的 Loopscope 以格式 %1 保存；当前版本最高只能读取格式 %2</translation>
    </message>
    <message>
        <source>the run was saved without the times of its samples, so it has loop times only as a whole; run it again</source>
        <translation>保存此运行记录时未包含样本的时间，因此只有整体的循环耗时；请重新运行</translation>
    </message>
    <message>
        <source>the run would be saved over its own program</source>
        <translation>保存运行记录会覆盖它自己的程序</translation>
    </message>
    <message>
        <source>the run would be saved over one of its inputs</source>
        <translation>保存运行记录会覆盖它的一个输入</translation>
    </message>
    <message>
        <source>the sampler is auto, perf or timer, not &apos;%1&apos;</source>
        <translation>采样器应为 auto、perf 或 timer，而不是 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>the samples are not in order of time</source>
        <translation>样本没有按时间排序</translation>
    </message>
    <message>
        <source>the saved run does not hold the whole program</source>
        <translation>运行记录中没有完整的程序</translation>
    </message>
    <message>
        <source>the schedule</source>
        <translation>该调度</translation>
    </message>
    <message>
        <source>the scope %1 of %2 is not supported</source>
        <translation>不支持 %2 的作用域 %1</translation>
    </message>
    <message>
        <source>the script has no constant %1; its constants are %2</source>
        <translation>脚本中没有常量 %1；它的常量有 %2</translation>
    </message>
    <message>
        <source>the script has no constants, such as %1 = 4</source>
        <translation>脚本中没有 %1 = 4 这样的常量</translation>
    </message>
    <message>
        <source>the script is nested more than %1 deep</source>
        <translation>脚本的嵌套超过 %1 层</translation>
    </message>
    <message>
        <source>the script is not valid JSON: %1</source>
        <translation>脚本不是有效的 JSON：%1</translation>
    </message>
    <message>
        <source>the selection has no scope to fold</source>
        <translation>所选内容没有可折叠的作用域</translation>
    </message>
    <message>
        <source>the selection has no scope to open</source>
        <translation>所选内容没有可展开的作用域</translation>
    </message>
    <message>
        <source>the selection has no tensor called &apos;%1&apos;</source>
        <translation>所选内容没有名为 &apos;%1&apos; 的张量</translation>
    </message>
    <message>
        <source>the shapes [%1] and [%2] cannot be broadcast together</source>
        <translation>形状 [%1] 和 [%2] 无法相互广播</translation>
    </message>
    <message>
        <source>the size %1 has no value; give it one with --dim %1=N</source>
        <translation>大小 %1 没有值；请用 --dim %1=N 指定</translation>
    </message>
    <message>
        <source>the sizes in the snapshot are impossibly large</source>
        <translation>快照中的大小大得不合理</translation>
    </message>
    <message>
        <source>the slowest of %1 threads takes %2% longer than an even share, because %3</source>
        <translation>%1 个线程中最慢的比平均分配多花 %2% 的时间，因为%T3</translation>
    </message>
    <message>
        <source>the snapshot has more than %1 events, which is the limit</source>
        <translation>快照的事件超过 %1 个的上限</translation>
    </message>
    <message>
        <source>the snapshot has no memory on any device</source>
        <translation>快照中没有任何设备的内存</translation>
    </message>
    <message>
        <source>the snapshot has no times. Give --at the number of an event, such as &apos;#100&apos;</source>
        <translation>快照中没有时间。请给 --at 一个事件编号，例如 &apos;#100&apos;</translation>
    </message>
    <message>
        <source>the sparse %1 has the index %2, which is outside an axis of %3</source>
        <translation>稀疏张量 %1 的索引 %2 超出了长度为 %3 的轴</translation>
    </message>
    <message>
        <source>the sparse %1 needs an index for each value</source>
        <translation>稀疏张量 %1 的每个值都需要一个索引</translation>
    </message>
    <message>
        <source>the stacks have different units: %1 in one file, and %2 in another</source>
        <translation>调用栈的单位不同：一个文件是 %1，另一个是 %2</translation>
    </message>
    <message>
        <source>the stacks have more than %1 different calls, which is the limit</source>
        <translation>调用栈中不同的调用超过 %1 个的上限</translation>
    </message>
    <message>
        <source>the statement has more than %1 parts</source>
        <translation>语句的组成部分超过 %1 个</translation>
    </message>
    <message>
        <source>the statement on line %1 stands between the loops %2 and %3</source>
        <translation>第 %1 行的语句位于循环 %2 和 %3 之间</translation>
    </message>
    <message>
        <source>the steps of this trace have no phases</source>
        <translation>此 Trace 的 Step 没有阶段</translation>
    </message>
    <message>
        <source>the string &quot;%1&quot;</source>
        <translation>字符串 &quot;%1&quot;</translation>
    </message>
    <message>
        <source>the table has more than %1 columns</source>
        <translation>表的列数超过 %1</translation>
    </message>
    <message>
        <source>the table has more than %1 metrics</source>
        <translation>表中的指标超过 %1 个</translation>
    </message>
    <message>
        <source>the table holds more than %1, which is the limit</source>
        <translation>表的内容超过 %1 的上限</translation>
    </message>
    <message>
        <source>the text is UTF-16. Save it as UTF-8</source>
        <translation>文本是 UTF-16 编码。请另存为 UTF-8</translation>
    </message>
    <message>
        <source>the text leaves a choice of type for some omitted weights, so these were assumed: %1; --input gives a weight its own type</source>
        <translation>文本未确定部分省略权重的类型，因此假定为：%1；可用 --input 给权重指定类型</translation>
    </message>
    <message>
        <source>the text of %1 was not found</source>
        <translation>未找到 %1 的文本</translation>
    </message>
    <message>
        <source>the thread-bound loops of %1 ran as plain loops, so its times say nothing of a GPU</source>
        <translation>%1 中绑定到线程的循环是作为普通循环运行的，因此其耗时不能反映 GPU 上的情况</translation>
    </message>
    <message>
        <source>the time of %1 and %2 more is not representative: %3</source>
        <translation>%1 及另外 %2 个的耗时没有代表性：%E3</translation>
    </message>
    <message>
        <source>the time of %1 is not representative: %2</source>
        <translation>%1 的耗时没有代表性：%E2</translation>
    </message>
    <message>
        <source>the timer was asked for</source>
        <translation>指定了使用计时器</translation>
    </message>
    <message>
        <source>the timer&apos;s library %1 is missing</source>
        <translation>缺少计时器的库 %1</translation>
    </message>
    <message>
        <source>the trace has more than %1 slices, which is the limit</source>
        <translation>Trace 的切片超过 %1 个的上限</translation>
    </message>
    <message>
        <source>the tuple has no item %1</source>
        <translation>元组中没有第 %1 项</translation>
    </message>
    <message>
        <source>the tuple has no such item</source>
        <translation>元组中没有这一项</translation>
    </message>
    <message>
        <source>the two recordings may be of different amounts of work</source>
        <translation>两份录制的工作量可能不同</translation>
    </message>
    <message>
        <source>the type %1 cannot be run</source>
        <translation>无法运行类型 %1</translation>
    </message>
    <message>
        <source>the units that run %1</source>
        <translation>执行 %1 的单元</translation>
    </message>
    <message>
        <source>the value of %1 needs Python, which is never run</source>
        <translation>%1 的值需要 Python，而 Python 从不会被运行</translation>
    </message>
    <message>
        <source>the vectors of T.Shuffle must have one element type</source>
        <translation>T.Shuffle 的各向量必须有相同的元素类型</translation>
    </message>
    <message>
        <source>the weights are impossibly large</source>
        <translation>权重大得不合理</translation>
    </message>
    <message>
        <source>the workers&apos; tracks end after %1 slices; the loops&apos; totals have them all</source>
        <translation>工作线程的轨道在 %1 个切片后结束；循环的合计包含全部切片</translation>
    </message>
    <message>
        <source>the write of %1 on line %2</source>
        <translation>第 %2 行对 %1 的写入</translation>
    </message>
    <message>
        <source>the zstd data is corrupt</source>
        <translation>zstd 数据已损坏</translation>
    </message>
    <message>
        <source>the zstd data is cut short</source>
        <translation>zstd 数据被截断</translation>
    </message>
    <message>
        <source>their slices</source>
        <translation>其切片</translation>
    </message>
    <message>
        <source>their work on the GPU</source>
        <translation>其在 GPU 上的工作</translation>
    </message>
    <message>
        <source>there are no events in these files. Open the kernel_trace.csv too, if rocprofv3 wrote one</source>
        <translation>这些文件中没有事件。如果 rocprofv3 写出了 kernel_trace.csv，请一并打开</translation>
    </message>
    <message>
        <source>there are no times to compare with: %1</source>
        <translation>没有可供比较的耗时：%E1</translation>
    </message>
    <message>
        <source>there are no times to report</source>
        <translation>没有可报告的耗时</translation>
    </message>
    <message>
        <source>there is more than one function called %1; choose one with --function: %2</source>
        <translation>名为 %1 的函数不止一个；请用 --function 选择：%2</translation>
    </message>
    <message>
        <source>there is no NVIDIA driver: %1</source>
        <translation>没有 NVIDIA 驱动：%1</translation>
    </message>
    <message>
        <source>there is no advice with steps to try</source>
        <translation>没有带可尝试步骤的建议</translation>
    </message>
    <message>
        <source>there is no argument &quot;%1&quot;. It takes %2</source>
        <translation>没有参数 &quot;%1&quot;。它接受 %2</translation>
    </message>
    <message>
        <source>there is no argument &quot;%1&quot;. It takes none</source>
        <translation>没有参数 &quot;%1&quot;。它不接受参数</translation>
    </message>
    <message>
        <source>there is no backend called &apos;%1&apos;; choose from %2, or %3 alone</source>
        <translation>没有名为 &apos;%1&apos; 的后端；请从 %2 中选择，或单独使用 %3</translation>
    </message>
    <message>
        <source>there is no class &apos;%1&apos;. The classes are: %2</source>
        <translation>没有类别 &apos;%1&apos;。类别有：%2</translation>
    </message>
    <message>
        <source>there is no command to record</source>
        <translation>没有要录制的命令</translation>
    </message>
    <message>
        <source>there is no display to open a window on; see loopscope --help for commands that need none</source>
        <translation>没有可用于打开窗口的显示器；无需显示器的命令参见 loopscope --help</translation>
    </message>
    <message>
        <source>there is no example &apos;%1&apos;. The examples are:%2</source>
        <translation>没有示例 &apos;%1&apos;。示例有：%2</translation>
    </message>
    <message>
        <source>there is no file for result %1; name it one of %2</source>
        <translation>没有对应结果 %1 的文件；请命名为以下之一：%2</translation>
    </message>
    <message>
        <source>there is no function called %1; choose one with --function: %2</source>
        <translation>没有名为 %1 的函数；请用 --function 选择：%2</translation>
    </message>
    <message>
        <source>there is no function to run</source>
        <translation>没有可运行的函数</translation>
    </message>
    <message>
        <source>there is no kernel %1; choose a kernel with --function: %2</source>
        <translation>没有 Kernel %1；请用 --function 选择 Kernel：%2</translation>
    </message>
    <message>
        <source>there is no key %1</source>
        <translation>没有键 %1</translation>
    </message>
    <message>
        <source>there is no loop %1; the loops are %2</source>
        <translation>没有循环 %1；循环有 %2</translation>
    </message>
    <message>
        <source>there is no process %1</source>
        <translation>没有进程 %1</translation>
    </message>
    <message>
        <source>there is no result %1 to compare the file with: the last is result %2</source>
        <translation>没有可与该文件比较的结果 %1：最后一个是结果 %2</translation>
    </message>
    <message>
        <source>there is no such command. There are: %1</source>
        <translation>没有这个命令。命令有：%1</translation>
    </message>
    <message>
        <source>there is no such folder</source>
        <translation>没有这个文件夹</translation>
    </message>
    <message>
        <source>there is no such step; the steps are %1</source>
        <translation>没有这个步骤；步骤有 %1</translation>
    </message>
    <message>
        <source>there is no timeline to replay</source>
        <translation>没有可重放的时间线</translation>
    </message>
    <message>
        <source>there is no trace in the archive</source>
        <translation>归档中没有 Trace</translation>
    </message>
    <message>
        <source>there is no trace in the archive. %1</source>
        <translation>归档中没有 Trace。%E1</translation>
    </message>
    <message>
        <source>there is no trace in the folder. %1</source>
        <translation>文件夹中没有 Trace。%E1</translation>
    </message>
    <message>
        <source>there is no view &apos;%1&apos;. There are: %2</source>
        <translation>没有视图 &apos;%1&apos;。视图有：%2</translation>
    </message>
    <message>
        <source>there is not enough memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>these %1 have no samples</source>
        <translation>这些%E1没有样本</translation>
    </message>
    <message>
        <source>these are a model&apos;s weights, and no profile. Open an ONNX export of the model, from torch.onnx.export(model, inputs, &quot;model.onnx&quot;), or record its program: loopscope record -o run.json -- COMMAND</source>
        <translation>这是模型的权重，不是分析结果。请打开用 torch.onnx.export(model, inputs, &quot;model.onnx&quot;) 导出的 ONNX 模型，或录制其程序：loopscope record -o run.json -- COMMAND</translation>
    </message>
    <message>
        <source>these are the latencies of trtexec&apos;s runs. For the times of its layers, run: trtexec --onnx=MODEL.onnx --separateProfileRun --exportProfile=profile.json</source>
        <translation>这些是 trtexec 各次运行的延迟。要得到各层的耗时，请运行：trtexec --onnx=MODEL.onnx --separateProfileRun --exportProfile=profile.json</translation>
    </message>
    <message>
        <source>these stacks have two counts each, as difffolded.pl writes them. Give the two original files to loopscope compare</source>
        <translation>这些调用栈各有两个计数，是 difffolded.pl 的输出格式。请把两个原始文件交给 loopscope compare</translation>
    </message>
    <message>
        <source>they share only %1 iterations</source>
        <translation>它们总共只分到 %1 次迭代</translation>
    </message>
    <message>
        <source>they were saved in format %1 by a newer Loopscope</source>
        <translation>它们由更新版本的 Loopscope 以格式 %1 保存</translation>
    </message>
    <message>
        <source>this JSON is not a trace: it has no &quot;traceEvents&quot;, and no entries with &quot;ph&quot;</source>
        <translation>此 JSON 不是 Trace：它没有 &quot;traceEvents&quot;，也没有带 &quot;ph&quot; 的条目</translation>
    </message>
    <message>
        <source>this SQLite database is not a trace: neither Nsight Systems, rocprofv3 nor Loopscope wrote it</source>
        <translation>此 SQLite 数据库不是 Trace：它不是 Nsight Systems、rocprofv3 或 Loopscope 写出的</translation>
    </message>
    <message>
        <source>this file has no timeline, and so no slices. See loopscope summary</source>
        <translation>此文件没有时间线，因此没有切片。参见 loopscope summary</translation>
    </message>
    <message>
        <source>this is Ascend&apos;s profiler database. Open the trace_view.json beside it, which export_type=&quot;text&quot; writes</source>
        <translation>这是 Ascend 分析器的数据库。请打开旁边由 export_type=&quot;text&quot; 写出的 trace_view.json</translation>
    </message>
    <message>
        <source>this is Ascend&apos;s table of kernels. Open the trace_view.json beside it</source>
        <translation>这是 Ascend 的 Kernel 表。请打开旁边的 trace_view.json</translation>
    </message>
    <message>
        <source>this is C source code, which Loopscope does not compile. Build and record it, and open the result: cc -O2 -g %1 -o program -lm &amp;&amp; loopscope record -o run.json -- ./program</source>
        <translation>这是 C 源代码，Loopscope 不编译它。请构建并录制后打开结果：cc -O2 -g %1 -o program -lm &amp;&amp; loopscope record -o run.json -- ./program</translation>
    </message>
    <message>
        <source>this is C++ source code, which Loopscope does not compile. Build and record it, and open the result: c++ -O2 -g %1 -o program &amp;&amp; loopscope record -o run.json -- ./program</source>
        <translation>这是 C++ 源代码，Loopscope 不编译它。请构建并录制后打开结果：c++ -O2 -g %1 -o program &amp;&amp; loopscope record -o run.json -- ./program</translation>
    </message>
    <message>
        <source>this is TensorBoard&apos;s log of scalars. Open the .xplane.pb under plugins/profile beside it</source>
        <translation>这是 TensorBoard 的标量日志。请打开旁边 plugins/profile 下的 .xplane.pb</translation>
    </message>
    <message>
        <source>this is a 7z or RAR archive. Unpack it first, or pack the traces as .tar.gz or .zip</source>
        <translation>这是 7z 或 RAR 归档。请先解包，或把 Trace 打包为 .tar.gz 或 .zip</translation>
    </message>
    <message>
        <source>this is a Chakra execution trace, which is meant for simulators. Open the PyTorch trace that it was made from, from profiler.export_chrome_trace(&quot;trace.json&quot;)</source>
        <translation>这是供模拟器使用的 Chakra execution trace。请打开生成它所用、由 profiler.export_chrome_trace(&quot;trace.json&quot;) 写出的 PyTorch Trace</translation>
    </message>
    <message>
        <source>this is a Git LFS pointer. Fetch the file itself with git lfs pull</source>
        <translation>这是 Git LFS 指针。请用 git lfs pull 获取文件本身</translation>
    </message>
    <message>
        <source>this is a PyTorch execution trace, which has operators and no durations. Open the trace that was recorded with it, from profiler.export_chrome_trace(&quot;trace.json&quot;)</source>
        <translation>这是 PyTorch 的 execution trace，只有算子而没有时长。请打开与它一同采集、由 profiler.export_chrome_trace(&quot;trace.json&quot;) 写出的 Trace</translation>
    </message>
    <message>
        <source>this is a TensorRT engine. Profile it, and open the result: trtexec --loadEngine=%1 --separateProfileRun --exportProfile=%2</source>
        <translation>这是 TensorRT 引擎。请分析后打开结果：trtexec --loadEngine=%1 --separateProfileRun --exportProfile=%2</translation>
    </message>
    <message>
        <source>this is a Triton kernel, and Loopscope never runs Python. Profile it, and open the result: nsys profile --export sqlite -o trace python %1 (for its metrics: ncu --csv --log-file metrics.csv python %1)</source>
        <translation>这是 Triton Kernel，而 Loopscope 从不运行 Python。请分析后打开结果：nsys profile --export sqlite -o trace python %1（要得到其指标：ncu --csv --log-file metrics.csv python %1）</translation>
    </message>
    <message>
        <source>this is a cProfile file, which has callers and no whole stacks. Sample the program, and open the result: py-spy record --format speedscope -o profile.json -- python SCRIPT.py</source>
        <translation>这是 cProfile 文件，只有调用者而没有完整的调用栈。请对程序采样后打开结果：py-spy record --format speedscope -o profile.json -- python SCRIPT.py</translation>
    </message>
    <message>
        <source>this is a compiled program or library. Record it, and open the result: loopscope record -o run.json -- %1</source>
        <translation>这是编译好的程序或库。请录制后打开结果：loopscope record -o run.json -- %1</translation>
    </message>
    <message>
        <source>this is a folder of dumps; give one of its files, or use loopscope passes</source>
        <translation>这是转储文件夹；请指定其中一个文件，或使用 loopscope passes</translation>
    </message>
    <message>
        <source>this is a profile of another model: %1 of its %2 nodes are in %3</source>
        <translation>这是另一个模型的分析结果：其 %2 个节点中有 %1 个在 %3 中</translation>
    </message>
    <message>
        <source>this is a raw memory timeline from PyTorch&apos;s export_memory_timeline, which has no stacks. Open a snapshot from torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;), or a trace that was recorded with profile_memory=True</source>
        <translation>这是 PyTorch 的 export_memory_timeline 写出的原始内存时间线，没有调用栈。请打开 torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;) 写出的快照，或以 profile_memory=True 采集的 Trace</translation>
    </message>
    <message>
        <source>this is a table of rocprofv3&apos;s statistics or counters, which has no timeline. Open the kernel_trace.csv beside it, or record one: rocprofv3 --sys-trace --output-format csv -- COMMAND</source>
        <translation>这是 rocprofv3 的统计或计数器表，没有时间线。请打开旁边的 kernel_trace.csv，或采集一份：rocprofv3 --sys-trace --output-format csv -- COMMAND</translation>
    </message>
    <message>
        <source>this is a trace, which has no frames; use loopscope summary</source>
        <translation>这是 Trace，没有帧；请使用 loopscope summary</translation>
    </message>
    <message>
        <source>this is an .rpd file from rocmProfileData. Convert it with that project&apos;s tool, and open the result: python3 tools/rpd2tracing.py %1 %2</source>
        <translation>这是 rocmProfileData 的 .rpd 文件。请用该项目的工具转换后打开结果：python3 tools/rpd2tracing.py %1 %2</translation>
    </message>
    <message>
        <source>this is an archive, and is read only where it is named. Open it by itself</source>
        <translation>这是归档，只有直接指定时才会读取。请单独打开它</translation>
    </message>
    <message>
        <source>this is neither a trace, an ONNX model nor TVMScript, which is text</source>
        <translation>这既不是 Trace 或 ONNX 模型，也不是 TVMScript 文本</translation>
    </message>
    <message>
        <source>this is not UTF-8 text: it holds NUL bytes, as binary and UTF-16 files do</source>
        <translation>这不是 UTF-8 文本：它像二进制文件和 UTF-16 文件那样含有 NUL 字节</translation>
    </message>
    <message>
        <source>this is not a .npy file; write it with numpy.save</source>
        <translation>这不是 .npy 文件；请用 numpy.save 写出</translation>
    </message>
    <message>
        <source>this is not a .npz file: it holds %1</source>
        <translation>这不是 .npz 文件：其中含有 %1</translation>
    </message>
    <message>
        <source>this is not a .npz file; write it with numpy.savez</source>
        <translation>这不是 .npz 文件；请用 numpy.savez 写出</translation>
    </message>
    <message>
        <source>this is not a folder with two or more files such as 012_FuseOps.py</source>
        <translation>这不是含有至少两个 012_FuseOps.py 这类文件的文件夹</translation>
    </message>
    <message>
        <source>this is not a perf.data</source>
        <translation>这不是 perf.data</translation>
    </message>
    <message>
        <source>this is not a profile from ONNX Runtime with the times of nodes, nor one from trtexec</source>
        <translation>这既不是带节点耗时的 ONNX Runtime 分析结果，也不是 trtexec 的分析结果</translation>
    </message>
    <message>
        <source>this is not a program; to read a trace or a saved run, use loopscope summary</source>
        <translation>这不是程序；要读取 Trace 或运行记录，请使用 loopscope summary</translation>
    </message>
    <message>
        <source>this is not a saved run or a recording, so it has no loops</source>
        <translation>这不是运行记录或录制，因此没有循环</translation>
    </message>
    <message>
        <source>this is not a table of GPU peaks: %1</source>
        <translation>这不是 GPU 峰值表：%E1</translation>
    </message>
    <message>
        <source>this is not a trace: it is not JSON, a Perfetto trace, an XPlane, a profiler&apos;s database or CSV, a memory snapshot or sampled stacks</source>
        <translation>这不是 Trace：它不是 JSON、Perfetto Trace、XPlane、分析器的数据库或 CSV、内存快照，也不是采样的调用栈</translation>
    </message>
    <message>
        <source>this is not a trace: it starts as JSON does, but has no readable event. %1 (%2).</source>
        <translation>这不是 Trace：它的开头像 JSON，但没有可读的事件。%T1（%E2）。</translation>
    </message>
    <message>
        <source>this is not a trace: it starts as JSON does, but has no readable event. %1.</source>
        <translation>这不是 Trace：它的开头像 JSON，但没有可读的事件。%T1。</translation>
    </message>
    <message>
        <source>this is not a whole ONNX model: it is cut short, damaged or compressed</source>
        <translation>这不是完整的 ONNX 模型：它被截断、损坏或压缩了</translation>
    </message>
    <message>
        <source>this is not an ONNX tensor</source>
        <translation>这不是 ONNX 张量</translation>
    </message>
    <message>
        <source>this is rocprof-compute&apos;s database, which has counters and no timeline. Record one: rocprofv3 --sys-trace -- COMMAND</source>
        <translation>这是 rocprof-compute 的数据库，只有计数器而没有时间线。请采集一份：rocprofv3 --sys-trace -- COMMAND</translation>
    </message>
    <message>
        <source>this is source code for a GPU, which Loopscope does not compile. Build it, profile the program, and open the result: nsys profile --export sqlite -o trace ./PROGRAM (on AMD: rocprofv3 --sys-trace -- ./PROGRAM)</source>
        <translation>这是 GPU 源代码，Loopscope 不编译它。请构建并分析程序后打开结果：nsys profile --export sqlite -o trace ./PROGRAM（AMD 上：rocprofv3 --sys-trace -- ./PROGRAM）</translation>
    </message>
    <message>
        <source>this is the output of perf script. Open the perf.data that it came from, or fold it and open the result: stackcollapse-perf.pl %1 &gt; %2</source>
        <translation>这是 perf script 的输出。请打开生成它的 perf.data，或折叠后打开结果：stackcollapse-perf.pl %1 &gt; %2</translation>
    </message>
    <message>
        <source>this needs %1, which is not installed or cannot be started (%2). The wheel works only on traces, with the commands of `loopscope --help` from summary to export. For all of Loopscope, unpack its portable archive, which `./dev archive` makes in its source folder, or build it there with `./dev run`</source>
        <translation>这需要 %E1，但它未安装或无法启动（%2）。wheel 只能处理 Trace，即 `loopscope --help` 中从 summary 到 export 的命令。要使用完整的 Loopscope，请解压其便携归档（在源码文件夹中用 `./dev archive` 生成），或在那里用 `./dev run` 构建</translation>
    </message>
    <message>
        <source>this perf.data has no samples</source>
        <translation>此 perf.data 没有样本</translation>
    </message>
    <message>
        <source>this perf.data has no samples before the place where it is damaged</source>
        <translation>此 perf.data 在损坏位置之前没有样本</translation>
    </message>
    <message>
        <source>this perf.data has no samples of addresses; `perf record` writes those</source>
        <translation>此 perf.data 没有地址样本；`perf record` 会写出这类样本</translation>
    </message>
    <message>
        <source>this perf.data is cut short or damaged before its first sample</source>
        <translation>此 perf.data 在第一个样本之前就被截断或损坏</translation>
    </message>
    <message>
        <source>this pickle is no memory snapshot, since it has no &quot;segments&quot;. Write one with torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;)</source>
        <translation>此 pickle 没有 &quot;segments&quot;，因此不是内存快照。请用 torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;) 写出快照</translation>
    </message>
    <message>
        <source>this pickle names or calls Python code (opcode %1 at byte %2), which Loopscope never runs. A memory snapshot is plain data: write one with torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;)</source>
        <translation>此 pickle 引用或调用了 Python 代码（第 %2 字节处的操作码 %1），而 Loopscope 从不运行它。内存快照是纯数据：请用 torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;) 写出</translation>
    </message>
    <message>
        <source>this slice of %1 is not supported</source>
        <translation>不支持对 %1 的这种切片</translation>
    </message>
    <message>
        <source>this speedscope file has no &quot;%1&quot;, so it may be cut short</source>
        <translation>此 speedscope 文件没有 &quot;%1&quot;，可能已被截断</translation>
    </message>
    <message>
        <source>this statement needs Python, which is never run</source>
        <translation>此语句需要 Python，而 Python 从不会被运行</translation>
    </message>
    <message>
        <source>this would not change the outer %1: in the classic dialect a scalar cannot be assigned again, so use a buffer</source>
        <translation>这不会改变外层的 %1：在经典方言中标量不能再次赋值，请使用缓冲区</translation>
    </message>
    <message>
        <source>threads cannot be pinned: %1</source>
        <translation>无法给线程绑核：%1</translation>
    </message>
    <message>
        <source>threads exchange values through %1 where only some of them come, so they cannot wait for each other</source>
        <translation>线程在只有部分线程会到达的位置通过 %1 交换值，因此无法相互等待</translation>
    </message>
    <message>
        <source>threads exchange values through the shared buffer %1, which needs a GPU</source>
        <translation>线程通过共享缓冲区 %1 交换值，这需要 GPU</translation>
    </message>
    <message>
        <source>totals that have no start</source>
        <translation>没有开始时间的合计</translation>
    </message>
    <message>
        <source>trtexec&apos;s profile is damaged before its first layer</source>
        <translation>trtexec 的分析结果在第一层之前就已损坏</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>布尔值（true 或 false）</translation>
    </message>
    <message>
        <source>unknown option %1; see loopscope --help</source>
        <translation>未知选项 %1；参见 loopscope --help</translation>
    </message>
    <message>
        <source>vectorise a long loop whose iterations are independent, contiguous and take the same branches</source>
        <translation>向量化一个迭代相互独立、访问连续且分支走向相同的长循环</translation>
    </message>
    <message>
        <source>vectorise the loop and set the attribute loopscope.vector_maths, or compute the function less often</source>
        <translation>向量化该循环并设置属性 loopscope.vector_maths，或减少计算该函数的次数</translation>
    </message>
    <message>
        <source>waiting for the GPU</source>
        <translation>等待 GPU </translation>
    </message>
    <message>
        <source>warm_up cannot be negative</source>
        <translation>warm_up 不能为负</translation>
    </message>
    <message>
        <source>weights of %1 do not fit %2 in %3 group(s)</source>
        <translation>%1 的权重与分为 %3 组的 %2 不匹配</translation>
    </message>
    <message>
        <source>weights of [%1] do not fit %2 channels in %3 groups</source>
        <translation>[%1] 的权重与分为 %3 组的 %2 个通道不匹配</translation>
    </message>
    <message>
        <source>with %1, a block needs %2 bytes of shared memory, and the limit is %3</source>
        <translation>加上 %1 后，一个 Block 需要 %2 字节共享内存，而上限是 %3</translation>
    </message>
    <message>
        <source>with %1, a thread needs %2 bytes of local memory, and the limit is %3</source>
        <translation>加上 %1 后，一个线程需要 %2 字节局部内存，而上限是 %3</translation>
    </message>
    <message>
        <source>with these factors the replay would last for decades</source>
        <translation>按这些系数，重放会持续数十年</translation>
    </message>
    <message>
        <source>work in tiles whose lines are all used before they leave the cache, or store or pack %1 in the order in which it is used</source>
        <translation>分块计算，使每块的缓存行在离开缓存前都被用完；或按使用顺序存储或打包 %1</translation>
    </message>
    <message>
        <source>work in tiles, so that each piece of %1 serves many iterations of %2 while it is in the cache or in registers</source>
        <translation>分块计算，使 %1 的每一块在缓存或寄存器中时能供 %2 的多次迭代使用</translation>
    </message>
    <message>
        <source>work on a GPU</source>
        <translation>在 GPU 上的工作</translation>
    </message>
    <message>
        <source>work on several independent chains at once, if the kernel has any</source>
        <translation>如果 Kernel 有多条独立的依赖链，请同时处理它们</translation>
    </message>
    <message>
        <source>write %1 as nested loops, whose variables are those parts</source>
        <translation>把 %1 写成嵌套循环，以这些部分作为循环变量</translation>
    </message>
    <message>
        <source>write it as &apos;%1&apos;</source>
        <translation>请写成 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>An iteration was measured at %1 cycles, and by LLVM&apos;s model it takes %2 without that chain</source>
        <translation>实测一次迭代为 %1 个周期；按 LLVM 的模型，没有该依赖链时为 %2 个</translation>
    </message>
    <message>
        <source>An iteration was measured at %1 cycles, and by LLVM&apos;s model it takes %2 without them</source>
        <translation>实测一次迭代为 %1 个周期；按 LLVM 的模型，没有它们时为 %2 个</translation>
    </message>
    <message>
        <source>an iteration needs %1 cycles by LLVM&apos;s model, instead of the measured %2</source>
        <translation>按 LLVM 的模型，一次迭代只需 %1 个周期，而不是实测的 %2 个</translation>
    </message>
</context>
<context>
    <name>Table</name>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Copy &amp;Table</source>
        <translation>复制表格(&amp;T)</translation>
    </message>
    <message>
        <source>Copy as &amp;Markdown</source>
        <translation>复制为 Markdown(&amp;M)</translation>
    </message>
</context>
<context>
    <name>Timeline</name>
    <message>
        <source>Steps</source>
        <translation>Step</translation>
    </message>
    <message>
        <source>Phases</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <comment>steps of a rank</comment>
        <translation>%2 的%1</translation>
    </message>
    <message>
        <source>Busy for %1 of the time here</source>
        <translation>此处 %1 的时间处于忙碌状态</translation>
    </message>
    <message>
        <source>Busy for %1 of the time here, as the mean of %2 devices</source>
        <translation>此处 %1 的时间处于忙碌状态（%2 个设备的平均值）</translation>
    </message>
    <message>
        <source>Launched and not yet started: up to %L1</source>
        <translation>已启动但尚未开始执行：最多 %L1 个</translation>
    </message>
    <message>
        <source>The queue is not known, since the trace lacks launches</source>
        <translation>跟踪缺少启动调用，因此队列深度未知</translation>
    </message>
    <message>
        <source>busy</source>
        <translation>忙碌</translation>
    </message>
    <message>
        <source>busy  ― queue, up to %L1</source>
        <translation>忙碌  ― 队列，最多 %L1</translation>
    </message>
    <message>
        <source>%1 on the GPU</source>
        <translation>GPU 上的%1</translation>
    </message>
    <message numerus="yes">
        <source>%n quiet track(s)</source>
        <translation>
            <numerusform>%n 条安静的轨道</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Views</name>
    <message>
        <source>Frames</source>
        <translation>帧</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源码</translation>
    </message>
    <message>
        <source>Lowered IR</source>
        <translation>Lowered IR</translation>
    </message>
    <message>
        <source>LLVM IR</source>
        <translation>LLVM IR</translation>
    </message>
    <message>
        <source>Assembly</source>
        <translation>汇编</translation>
    </message>
    <message>
        <source>CUDA</source>
        <translation>CUDA</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>Pass</translation>
    </message>
    <message>
        <source>Builder</source>
        <translation>构建器</translation>
    </message>
    <message>
        <source>Loops</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>Backends</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Profile</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>Icicle</source>
        <translation>冰柱图</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>汇总</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Flame Graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Marks</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>检查器</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>基本信息</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>效率</translation>
    </message>
    <message>
        <source>What If</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Loop Changes</source>
        <translation>循环变化</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>调度</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Functions</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Stack Changes</source>
        <translation>调用栈变化</translation>
    </message>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::AdviceView</name>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>There is no advice on this run.</source>
        <translation>这次运行没有建议。</translation>
    </message>
    <message>
        <source>Select the loop</source>
        <translation>选中该循环</translation>
    </message>
    <message>
        <source>Try</source>
        <translation>试用</translation>
    </message>
    <message>
        <source>Why: %1</source>
        <translation>原因：%1</translation>
    </message>
    <message>
        <source>Remedy: %1</source>
        <translation>解决办法：%1</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::AnalysisView</name>
    <message>
        <source>Working…</source>
        <translation>处理中…</translation>
    </message>
    <message>
        <source>Press Run (F5) to time the program.</source>
        <translation>点击“运行”（F5）为程序计时。</translation>
    </message>
    <message>
        <source>Open a trace or a saved run.</source>
        <translation>请打开 Trace 或运行记录。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::BackendView</name>
    <message>
        <source>Backends</source>
        <translation>后端</translation>
    </message>
    <message>
        <source>Compare Backends (F6) times each kernel as generated code, on oneDNN and on ruy.</source>
        <translation>“对比后端”（F6）会分别用生成代码、oneDNN 和 ruy 为每个 Kernel 计时。</translation>
    </message>
    <message>
        <source>The next best is within the noise</source>
        <translation>与第二名的差距在噪声范围内</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Breadcrumbs</name>
    <message>
        <source>Path to the selection</source>
        <translation>所选内容的路径</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::CaptionBar</name>
    <message>
        <source>Working…</source>
        <translation>处理中…</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>End Tour</source>
        <translation>结束导览</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::CompareView</name>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Copy as Markdown</source>
        <translation>复制为 Markdown</translation>
    </message>
    <message>
        <source>Typical Calls</source>
        <translation>典型调用</translation>
    </message>
    <message>
        <source>Worst Calls</source>
        <translation>最慢调用</translation>
    </message>
    <message>
        <source>Choose File &gt; Compare With to set this against an earlier trace or run.
Or pin this as the baseline (B), and open or run another.</source>
        <translation>选择“文件 &gt; 对比文件”，与较早的 Trace 或运行记录对比。
也可将当前内容固定为基线（B），再打开或运行另一个。</translation>
    </message>
    <message>
        <source>Against %1. %2</source>
        <translation>对比对象：%1。%2</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>之后</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ComparisonModel</name>
    <message>
        <source>the pinned run</source>
        <translation>已固定的运行</translation>
    </message>
    <message>
        <source>it has no times to compare with</source>
        <translation>其中没有可供对比的耗时</translation>
    </message>
    <message>
        <source>opening %1</source>
        <translation>打开 %1</translation>
    </message>
    <message>
        <source>the run before</source>
        <translation>上一次运行</translation>
    </message>
    <message>
        <source>stacks and memory snapshots compare only with their own kind</source>
        <translation>调用栈和内存快照只能与同类文件比较</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::CudaView</name>
    <message>
        <source>Architecture</source>
        <translation>架构</translation>
    </message>
    <message>
        <source>sm_80 is the A100, sm_89 the L4, sm_90 the H100, and sm_100 the B200</source>
        <translation>sm_80 对应 A100，sm_89 对应 L4，sm_90 对应 H100，sm_100 对应 B200</translation>
    </message>
    <message>
        <source>Compile each kernel for this architecture, with no GPU (F7)</source>
        <translation>为此架构编译各 Kernel，无需 GPU（F7）</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>启动配置</translation>
    </message>
    <message>
        <source>CUDA C</source>
        <translation>CUDA C</translation>
    </message>
    <message>
        <source>Compile (F7) to see each kernel as CUDA C. No GPU is needed.</source>
        <translation>编译（F7）后可查看各 Kernel 的 CUDA C 代码。无需 GPU。</translation>
    </message>
    <message>
        <source>PTX</source>
        <translation>PTX</translation>
    </message>
    <message>
        <source>Its PTX appears here.</source>
        <translation>此处显示对应的 PTX。</translation>
    </message>
    <message>
        <source>Compile</source>
        <translation>编译</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Document</name>
    <message>
        <source>opening %1</source>
        <translation>打开 %1</translation>
    </message>
    <message>
        <source>Marks and pins cannot be read, and new ones will not be kept: %1</source>
        <translation>无法读取标记和置顶设置，新增的也不会保留：%1</translation>
    </message>
    <message>
        <source>saving %1</source>
        <translation>保存 %1</translation>
    </message>
    <message>
        <source>exporting %1</source>
        <translation>导出 %1</translation>
    </message>
    <message>
        <source>moving %1</source>
        <translation>偏移 %1</translation>
    </message>
    <message>
        <source>Marks and pins cannot be kept: %1</source>
        <translation>无法保留标记和置顶设置：%1</translation>
    </message>
    <message>
        <source>finding steps</source>
        <translation>查找 Step</translation>
    </message>
    <message>
        <source>recording</source>
        <translation>录制</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::DurationsView</name>
    <message>
        <source>Durations</source>
        <translation>耗时分布</translation>
    </message>
    <message>
        <source>Choose a row to see how long its calls take.</source>
        <translation>选择一行，查看其各次调用的耗时。</translation>
    </message>
    <message>
        <source>The file has only this row&apos;s total.</source>
        <translation>文件中只有此行的总耗时。</translation>
    </message>
    <message>
        <source>Click a bar to set its slowest call beside a median one.</source>
        <translation>点击柱条，将其中最慢的调用与中位调用对比。</translation>
    </message>
    <message>
        <source>Self time in</source>
        <translation>自身耗时归属</translation>
    </message>
    <message>
        <source>This call</source>
        <translation>本次调用</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Excess</source>
        <translation>超出</translation>
    </message>
    <message>
        <source>The whole call</source>
        <translation>整个调用</translation>
    </message>
    <message>
        <source>The median call</source>
        <translation>中位调用</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::EfficiencyView</name>
    <message>
        <source>Efficiency</source>
        <translation>效率</translation>
    </message>
    <message>
        <source>Your own peak in TFLOP/s</source>
        <translation>您自己的峰值（TFLOP/s）</translation>
    </message>
    <message>
        <source>TFLOP/s</source>
        <translation>TFLOP/s</translation>
    </message>
    <message>
        <source>Your own peak in GB/s</source>
        <translation>您自己的峰值（GB/s）</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>Add the Capture…</source>
        <translation>添加捕获…</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Without an Operator</source>
        <translation>没有算子</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Batches</source>
        <translation>批</translation>
    </message>
    <message>
        <source>Your peaks:</source>
        <translation>您的峰值：</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ErrorBanner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>%1 more are listed under Problems.</source>
        <translation>另有 %1 项，详见“问题”。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FactsView</name>
    <message>
        <source>Facts</source>
        <translation>基本信息</translation>
    </message>
    <message>
        <source>What a trace says of itself appears here, or the wall time and method of a run.</source>
        <translation>此处显示 Trace 的元数据，或某次运行的墙钟时间和测量方法。</translation>
    </message>
    <message>
        <source>The file&apos;s metadata</source>
        <translation>文件的元数据</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FlameChart</name>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>%1 (%2), self %3</source>
        <translation>%1（%2），自身 %3</translation>
    </message>
    <message>
        <source>%1; before %2 (%3)</source>
        <translation>%1；之前 %2（%3）</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FlameView</name>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Whose time</source>
        <translation>时间来源</translation>
    </message>
    <message>
        <source>GPU time</source>
        <translation>GPU 时间</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>主机时间</translation>
    </message>
    <message>
        <source>Bottom-up</source>
        <translation>自底向上</translation>
    </message>
    <message>
        <source>Against the baseline</source>
        <translation>与基线对比</translation>
    </message>
    <message>
        <source>Search the flame graph</source>
        <translation>搜索火焰图</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>There is no timeline to divide. The summary has the totals.</source>
        <translation>没有可分解的时间线。总耗时见“汇总”。</translation>
    </message>
    <message>
        <source>An average step</source>
        <translation>Step 平均</translation>
    </message>
    <message>
        <source>The recording</source>
        <translation>采集全程</translation>
    </message>
    <message>
        <source>The tracks that are shown</source>
        <translation>显示的轨道</translation>
    </message>
    <message>
        <source>The selected range</source>
        <translation>所选范围</translation>
    </message>
    <message>
        <source>%1. A click lights the calls, and a double click zooms.</source>
        <translation>%1。单击高亮调用，双击放大。</translation>
    </message>
    <message>
        <source>Found: %1 (%2)</source>
        <translation>找到：%1（%2）</translation>
    </message>
    <message>
        <source>Backward under its module</source>
        <translation>反向归入其模块</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>Divides the sampled time, and not that of the trace&apos;s slices.</source>
        <translation>划分采样得到的时间，而不是跟踪中切片的时间。</translation>
    </message>
    <message>
        <source>There are no samples here.</source>
        <translation>此处没有样本。</translation>
    </message>
    <message>
        <source>Orange has grown, and blue has shrunk.</source>
        <translation>橙色表示增加，蓝色表示减少。</translation>
    </message>
    <message>
        <source>The memory of each device at its peak.</source>
        <translation>每个设备在各自峰值时的内存。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FrameModel</name>
    <message numerus="yes">
        <source>%1 a call, over %n call(s)</source>
        <translation>
            <numerusform>每次调用 %1，共 %n 次</numerusform>
        </translation>
    </message>
    <message>
        <source>Frame</source>
        <translation>帧</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Median time in one step. A kernel has the time of all its calls.</source>
        <translation>一个 Step 中的中位时间。Kernel 包含其所有调用的时间。</translation>
    </message>
    <message>
        <source>Share of the wall time of a median step</source>
        <translation>占中位 Step 实际耗时的比例</translation>
    </message>
    <message>
        <source>Processor time on all threads, with all that it calls</source>
        <translation>所有线程的处理器时间，包括其调用的全部内容</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FrameTreeView</name>
    <message>
        <source>Filter frames</source>
        <translation>筛选帧</translation>
    </message>
    <message>
        <source>Frame tree</source>
        <translation>帧树</translation>
    </message>
    <message>
        <source>Modules, functions, loops and calls appear here.</source>
        <translation>此处显示模块、函数、循环和调用。</translation>
    </message>
    <message>
        <source>No frame matches the filter.</source>
        <translation>没有符合筛选条件的帧。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FunctionsView</name>
    <message>
        <source>Functions</source>
        <translation>函数</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::GpuView</name>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Draw the selected step&apos;s path on the timeline (P)</source>
        <translation>在时间线上绘制所选 Step 的关键路径（P）</translation>
    </message>
    <message>
        <source>No GPU is at work in the selected range, or on the tracks that are shown.</source>
        <translation>所选范围内或显示的轨道上没有 GPU 任务。</translation>
    </message>
    <message>
        <source>Longest gaps</source>
        <translation>最长的空隙</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::GraphView</name>
    <message>
        <source>Graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>Laying out the graph…</source>
        <translation>正在布局计算图…</translation>
    </message>
    <message>
        <source>Open a model, or a script with an R.function, to see its dataflow.</source>
        <translation>打开模型或含 R.function 的脚本，查看其数据流。</translation>
    </message>
    <message>
        <source>The graph cannot be laid out: %1.</source>
        <translation>无法布局计算图：%1。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::HeatMapPicture</name>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>[%1] = %2</source>
        <translation>[%1] = %2</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Histogram</name>
    <message>
        <source>Histogram of durations</source>
        <translation>耗时直方图</translation>
    </message>
    <message numerus="yes">
        <source>%Ln call(s) from %1 to %2</source>
        <translation>
            <numerusform>%1 至 %2：%Ln 次调用</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln call(s)</source>
        <translation>
            <numerusform>%Ln 次调用</numerusform>
        </translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::HistogramPicture</name>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::IcicleChart</name>
    <message>
        <source>Icicle chart</source>
        <translation>冰柱图</translation>
    </message>
    <message>
        <source>%1  %2</source>
        <translation>%1  %2</translation>
    </message>
    <message>
        <source>A program&apos;s frames appear here, each as wide as its time.</source>
        <translation>此处显示程序的帧，宽度与耗时成正比。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::IcicleView</name>
    <message>
        <source>Search frames</source>
        <translation>搜索帧</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ImportedTableView</name>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>A report without start times, such as TVM&apos;s, appears here.</source>
        <translation>此处显示没有开始时间的报告，如 TVM 的报告。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::InspectorView</name>
    <message>
        <source>Inspector</source>
        <translation>检查器</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Select a slice, a frame or a line to see its details.</source>
        <translation>选择切片、帧或代码行以查看详情。</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>%L1 ns</source>
        <translation>%L1 ns</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>Tracks</source>
        <translation>轨道数</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>never ends</source>
        <translation>未结束</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Timestamp</source>
        <translation>时间戳</translation>
    </message>
    <message>
        <source>%1 ns</source>
        <translation>%1 ns</translation>
    </message>
    <message>
        <source>Launch delay</source>
        <translation>启动延迟</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Track</source>
        <translation>轨道</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>关联</translation>
    </message>
    <message>
        <source>Parent</source>
        <translation>父级</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动调用</translation>
    </message>
    <message>
        <source>Python frame</source>
        <translation>Python 栈帧</translation>
    </message>
    <message>
        <source>Flow from</source>
        <translation>关联流来源</translation>
    </message>
    <message>
        <source>Flow to</source>
        <translation>关联流去向</translation>
    </message>
    <message>
        <source>On the GPU</source>
        <translation>GPU 侧</translation>
    </message>
    <message>
        <source>and %L1 more</source>
        <translation>另有 %L1 个</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Blocks a run</source>
        <translation>阻碍运行</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本数</translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation>%L1 / %L2</translation>
    </message>
    <message>
        <source>Compiled</source>
        <translation>编译结果</translation>
    </message>
    <message>
        <source>Thread time</source>
        <translation>线程耗时</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>迭代次数</translation>
    </message>
    <message>
        <source>One iteration</source>
        <translation>单次迭代</translation>
    </message>
    <message>
        <source>Vectors</source>
        <translation>向量宽度</translation>
    </message>
    <message>
        <source>Estimated work</source>
        <translation>估算计算量</translation>
    </message>
    <message>
        <source>Estimated rate</source>
        <translation>估算速率</translation>
    </message>
    <message>
        <source>Loads and stores</source>
        <translation>访存量</translation>
    </message>
    <message>
        <source>Nsight Compute</source>
        <translation>Nsight Compute</translation>
    </message>
    <message>
        <source>The highlighted slices</source>
        <translation>高亮的切片</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>%L1, with %2 in all</source>
        <translation>%L1 个，共 %2</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Shortest</source>
        <translation>最短</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>最长</translation>
    </message>
    <message>
        <source>The longest of them</source>
        <translation>其中最长的一个</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Raw fields</source>
        <translation>原始字段</translation>
    </message>
    <message>
        <source>Fields of the frame</source>
        <translation>帧的字段</translation>
    </message>
    <message>
        <source>Sampled time</source>
        <translation>采样时间</translation>
    </message>
    <message>
        <source>Time in a step</source>
        <translation>每个 Step 耗时</translation>
    </message>
    <message>
        <source>One call: %1</source>
        <translation>单次调用：%1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message numerus="yes">
        <source>%1 in %Ln slice(s), launched from this thread</source>
        <translation>
            <numerusform>%1，共 %Ln 个切片，由此线程启动</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::LayerView</name>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Run a model to see the time of each layer.</source>
        <translation>运行模型以查看各层的时间。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ListingCode</name>
    <message>
        <source>From line %1</source>
        <translation>来自第 %1 行</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ListingView</name>
    <message>
        <source>Pass</source>
        <translation>Pass</translation>
    </message>
    <message>
        <source>Next change</source>
        <translation>下一处改动</translation>
    </message>
    <message>
        <source>Previous change</source>
        <translation>上一处改动</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1 cannot be compiled: %2</source>
        <translation>无法编译 %1：%2</translation>
    </message>
    <message>
        <source>The backend %1 makes no such code.</source>
        <translation>%1 后端不生成此类代码。</translation>
    </message>
    <message>
        <source>Run the program (F5) to see what its kernels become.</source>
        <translation>运行程序（F5），查看其 Kernel 的编译结果。</translation>
    </message>
    <message>
        <source>Diff</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Show what changed since %1</source>
        <translation>显示自 %1 以来的改动</translation>
    </message>
    <message>
        <source>The recording holds the code
of its hottest functions only.</source>
        <translation>录制只包含
最热函数的代码。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::LoopChangesView</name>
    <message>
        <source>Loop Changes</source>
        <translation>循环变化</translation>
    </message>
    <message>
        <source>Record a program again to see what has changed.</source>
        <translation>再次录制程序即可查看变化。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::LoopMenu</name>
    <message>
        <source>&amp;Other Steps…</source>
        <translation>其他步骤(&amp;O)…</translation>
    </message>
    <message>
        <source>Checking which steps are legal…</source>
        <translation>正在检查哪些步骤合法…</translation>
    </message>
    <message>
        <source>Try Steps</source>
        <translation>试用步骤</translation>
    </message>
    <message>
        <source>&amp;Steps, such as: split j 16; reorder j_0 k j_1; vectorize j_1</source>
        <translation>步骤(&amp;S)，例如：split j 16; reorder j_0 k j_1; vectorize j_1</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::LoopModel</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>opaque: %1</source>
        <translation>黑盒：%1</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>95%</source>
        <translation>95%</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>迭代次数</translation>
    </message>
    <message>
        <source>Iteration</source>
        <translation>单次迭代</translation>
    </message>
    <message>
        <source>Vectors</source>
        <translation>向量宽度</translation>
    </message>
    <message>
        <source>Est. rate</source>
        <translation>估算速率</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Click to nest the loops as in the text</source>
        <translation>点击可按源码结构嵌套显示循环</translation>
    </message>
    <message>
        <source>In the source</source>
        <translation>源码中的行号</translation>
    </message>
    <message>
        <source>The total, less the loops inside</source>
        <translation>总耗时减去内层循环的耗时</translation>
    </message>
    <message>
        <source>The confidence interval of the share, in points</source>
        <translation>占比的置信区间，单位为百分点</translation>
    </message>
    <message>
        <source>Against the baseline; ≈ is within the noise</source>
        <translation>相对基线的变化；≈ 表示在噪声范围内</translation>
    </message>
    <message>
        <source>Iterations each time that the loop starts</source>
        <translation>每次进入循环后的迭代次数</translation>
    </message>
    <message>
        <source>One thread&apos;s time for one iteration</source>
        <translation>单个线程执行一次迭代的耗时</translation>
    </message>
    <message>
        <source>The width at which most of its time ran</source>
        <translation>大部分运行时间所用的向量宽度</translation>
    </message>
    <message>
        <source>Operations as written, over the total time</source>
        <translation>源码中的运算量除以总耗时</translation>
    </message>
    <message>
        <source>Wall time in a median step, or in the selected range</source>
        <translation>中位 Step 或所选范围内的实际耗时</translation>
    </message>
    <message>
        <source>Of the wall time of a step, or of what was measured in the range</source>
        <translation>占一个 Step 的实际耗时或范围内测得时间的比例</translation>
    </message>
    <message>
        <source>Processor time on all threads, with all that it calls</source>
        <translation>所有线程的处理器时间，包括其调用的全部内容</translation>
    </message>
    <message>
        <source>Of all the samples, or of those of the range or the operator</source>
        <translation>占全部样本，或所选范围或算子样本的比例</translation>
    </message>
    <message>
        <source>Cycles</source>
        <translation>周期数</translation>
    </message>
    <message>
        <source>Of one iteration of a hot loop: as measured, and LLVM MCA&apos;s lower bound</source>
        <translation>热点循环的一次迭代：实测值，以及 LLVM MCA 的下界</translation>
    </message>
    <message>
        <source>Its advice, what the compiler made of it, and its time summed over threads</source>
        <translation>它的建议、编译器对它的处理，以及各线程的时间总和</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::LoopView</name>
    <message>
        <source>Loops</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>Run the program (F5) to see the time of each loop.</source>
        <translation>运行程序（F5），查看各循环的耗时。</translation>
    </message>
    <message>
        <source>Against the pinned run</source>
        <translation>对比已固定的运行</translation>
    </message>
    <message>
        <source>Against the run before</source>
        <translation>对比上一次运行</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1 changed: %2</source>
        <translation>%1已更改：%2</translation>
    </message>
    <message>
        <source>A baseline is pinned, and the next run will be compared with it</source>
        <translation>已固定基线，下次运行将与之对比</translation>
    </message>
    <message>
        <source>These times are of the whole run, which was saved without the times of its samples</source>
        <translation>此次运行保存时不含样本时间，因此这些时间属于整个运行</translation>
    </message>
    <message>
        <source>Select a range that has steps or sampled runs.</source>
        <translation>请选择包含 Step 或采样运行的范围。</translation>
    </message>
    <message>
        <source>There are no samples here.</source>
        <translation>此处没有样本。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::MainWindow</name>
    <message>
        <source>Nothing to do: %1.</source>
        <translation>无可执行的操作：%1。</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Working: %1</source>
        <translation>进行中：%1</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Loopscope</source>
        <translation>Loopscope</translation>
    </message>
    <message>
        <source>%1[*] – Loopscope</source>
        <translation>%1[*] – Loopscope</translation>
    </message>
    <message>
        <source>The file has changed since this was shown. F5 runs it, and Ctrl+R reloads it.</source>
        <translation>文件在显示之后已被修改。按 F5 运行，按 Ctrl+R 重新加载。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::MarksView</name>
    <message>
        <source>Marks</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Select a slice or a range, and press Shift+M to mark it or N to add a note.
They come back with this trace, whose file is not changed.</source>
        <translation>选择切片或范围，按 Shift+M 标记，或按 N 添加备注。
下次打开此 Trace 时仍会显示，且不会改动 Trace 文件。</translation>
    </message>
    <message>
        <source>&amp;Edit Note</source>
        <translation>编辑备注(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Remove Mark</source>
        <translation>删除标记(&amp;R)</translation>
    </message>
    <message>
        <source>(not kept)</source>
        <translation>（不保留）</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::MemoryChart</name>
    <message>
        <source>Memory over time</source>
        <translation>内存随时间的变化</translation>
    </message>
    <message>
        <source>The pale part is reserved</source>
        <translation>浅色部分为保留内存</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::MemoryView</name>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>The selected range has no memory events.</source>
        <translation>所选范围内没有内存事件。</translation>
    </message>
    <message>
        <source>Out of Memory</source>
        <translation>内存耗尽</translation>
    </message>
    <message>
        <source>Peak</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>The snapshot has no memory on any device.</source>
        <translation>快照中没有任何设备的内存。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Menus</name>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>A trace, a saved run, TVMScript or ONNX</source>
        <translation>Trace、运行记录、TVMScript 或 ONNX</translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation>打开文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>The traces of all ranks, or TVM&apos;s dumps</source>
        <translation>所有 Rank 的 Trace，或 TVM 的 IR 转储</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Examples</source>
        <translation>示例(&amp;E)</translation>
    </message>
    <message>
        <source>Lay a Profile over the &amp;Model…</source>
        <translation>将 Profile 叠加到模型(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Compare With…</source>
        <translation>对比文件(&amp;C)…</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>重新加载(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Save Run…</source>
        <translation>保存运行记录(&amp;S)…</translation>
    </message>
    <message>
        <source>E&amp;xport…</source>
        <translation>导出(&amp;X)…</translation>
    </message>
    <message>
        <source>Save Timeline as &amp;Picture…</source>
        <translation>将时间线保存为图片(&amp;P)…</translation>
    </message>
    <message>
        <source>Close &amp;Window</source>
        <translation>关闭窗口(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Convolutional Network</source>
        <translation>卷积网络(&amp;C)</translation>
    </message>
    <message>
        <source>A graph function and its kernels</source>
        <translation>一个图函数及其 Kernel</translation>
    </message>
    <message>
        <source>Tiled &amp;Matrix Multiplication</source>
        <translation>分块矩阵乘法(&amp;M)</translation>
    </message>
    <message>
        <source>One scheduled kernel</source>
        <translation>一个经过调度的 Kernel</translation>
    </message>
    <message>
        <source>&amp;One Multiplication, Three Ways</source>
        <translation>矩阵乘法的三种写法(&amp;O)</translation>
    </message>
    <message>
        <source>Naive, reordered and tiled</source>
        <translation>朴素、重排和分块</translation>
    </message>
    <message>
        <source>&amp;Keyword Spotter (ONNX)</source>
        <translation>关键词检测（ONNX）(&amp;K)</translation>
    </message>
    <message>
        <source>A small model for speech</source>
        <translation>一个小型语音模型</translation>
    </message>
    <message>
        <source>The Same, with a &amp;Profile</source>
        <translation>同一模型，附带 Profile(&amp;P)</translation>
    </message>
    <message>
        <source>As ONNX Runtime measured it</source>
        <translation>ONNX Runtime 的测量结果</translation>
    </message>
    <message>
        <source>No recent files</source>
        <translation>没有最近打开的文件</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>Run &amp;Settings…</source>
        <translation>运行设置(&amp;S)…</translation>
    </message>
    <message>
        <source>C&amp;ompare Backends</source>
        <translation>对比后端(&amp;O)</translation>
    </message>
    <message>
        <source>Compile for a &amp;GPU</source>
        <translation>为 GPU 编译(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Cancel</source>
        <translation>取消(&amp;C)</translation>
    </message>
    <message>
        <source>Run Again on &amp;Every Save</source>
        <translation>每次保存后重新运行(&amp;E)</translation>
    </message>
    <message>
        <source>Pin &amp;Baseline</source>
        <translation>固定基线(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Unpin Baseline</source>
        <translation>取消固定基线(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Select</source>
        <translation>选择(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Search</source>
        <translation>搜索(&amp;S)</translation>
    </message>
    <message>
        <source>Next &amp;Match</source>
        <translation>下一个匹配项(&amp;M)</translation>
    </message>
    <message>
        <source>Previous M&amp;atch</source>
        <translation>上一个匹配项(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Hottest Loop</source>
        <translation>最热循环(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Previous Slice</source>
        <translation>上一个切片(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Next Slice</source>
        <translation>下一个切片(&amp;N)</translation>
    </message>
    <message>
        <source>Paren&amp;t</source>
        <translation>父级(&amp;T)</translation>
    </message>
    <message>
        <source>Follow Flow &amp;Back</source>
        <translation>跳到关联流来源(&amp;B)</translation>
    </message>
    <message>
        <source>Follow Flow &amp;Forward</source>
        <translation>跳到关联流去向(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Operator of Kernel</source>
        <translation>Kernel 所属算子(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Range of Slice</source>
        <translation>切片的范围(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Clear Selection</source>
        <translation>清除选择(&amp;C)</translation>
    </message>
    <message>
        <source>Mar&amp;k for Now</source>
        <translation>临时标记(&amp;K)</translation>
    </message>
    <message>
        <source>Mark and K&amp;eep</source>
        <translation>标记并保留(&amp;E)</translation>
    </message>
    <message>
        <source>A&amp;dd Note…</source>
        <translation>添加备注(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Timeline</source>
        <translation>时间线(&amp;T)</translation>
    </message>
    <message>
        <source>Show &amp;All</source>
        <translation>显示全部(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Median Step</source>
        <translation>中位 Step(&amp;M)</translation>
    </message>
    <message>
        <source>Focus &amp;Selection</source>
        <translation>聚焦所选(&amp;S)</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>Pan &amp;Left</source>
        <translation>向左平移(&amp;L)</translation>
    </message>
    <message>
        <source>Pan &amp;Right</source>
        <translation>向右平移(&amp;R)</translation>
    </message>
    <message>
        <source>Find &amp;Track…</source>
        <translation>查找轨道(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Pin Track of Slice</source>
        <translation>置顶切片所在轨道(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Fold All</source>
        <translation>全部折叠(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Unfold All</source>
        <translation>全部展开(&amp;U)</translation>
    </message>
    <message>
        <source>R&amp;eset Tracks</source>
        <translation>重置轨道(&amp;E)</translation>
    </message>
    <message>
        <source>S&amp;hift a File in Time…</source>
        <translation>偏移文件的时间(&amp;H)…</translation>
    </message>
    <message>
        <source>Show All Flo&amp;ws</source>
        <translation>显示所有关联流(&amp;W)</translation>
    </message>
    <message>
        <source>Wheel &amp;Zooms Without Ctrl</source>
        <translation>滚轮直接缩放，无需 Ctrl(&amp;Z)</translation>
    </message>
    <message>
        <source>&amp;Analyse</source>
        <translation>分析(&amp;A)</translation>
    </message>
    <message>
        <source>Choose &amp;Steps…</source>
        <translation>选择 Step(&amp;S)…</translation>
    </message>
    <message>
        <source>Longest &amp;Gap on a GPU</source>
        <translation>GPU 最长空隙(&amp;G)</translation>
    </message>
    <message>
        <source>Critical &amp;Path of the Step</source>
        <translation>Step 的关键路径(&amp;P)</translation>
    </message>
    <message>
        <source>Un&amp;pin</source>
        <translation>取消置顶(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Pin to Top</source>
        <translation>置顶(&amp;P)</translation>
    </message>
    <message>
        <source>Un&amp;fold</source>
        <translation>展开(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Fold</source>
        <translation>折叠(&amp;F)</translation>
    </message>
    <message>
        <source>Move &amp;Up</source>
        <translation>上移(&amp;U)</translation>
    </message>
    <message>
        <source>Move &amp;Down</source>
        <translation>下移(&amp;D)</translation>
    </message>
    <message>
        <source>S&amp;hift This File in Time…</source>
        <translation>偏移此文件的时间(&amp;H)…</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>查看(&amp;V)</translation>
    </message>
    <message>
        <source>Command &amp;Palette…</source>
        <translation>命令面板(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Filter Frames</source>
        <translation>筛选帧(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Views</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Code Side by Side</source>
        <translation>并排显示代码(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Timeline Alone, or with Details</source>
        <translation>仅时间线/附带详情(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;System Theme</source>
        <translation>系统主题(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Light Theme</source>
        <translation>浅色主题(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark Theme</source>
        <translation>深色主题(&amp;D)</translation>
    </message>
    <message>
        <source>L&amp;anguage</source>
        <translation>语言(&amp;A)</translation>
    </message>
    <message>
        <source>The language changes when Loopscope next starts.</source>
        <translation>语言更改将在下次启动 Loopscope 时生效。</translation>
    </message>
    <message>
        <source>&amp;System Language</source>
        <translation>系统语言(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Tour</source>
        <translation>导览(&amp;T)</translation>
    </message>
    <message>
        <source>Profile a &amp;Network</source>
        <translation>分析网络性能(&amp;N)</translation>
    </message>
    <message>
        <source>From a slice to its hottest loop</source>
        <translation>从切片追到最热循环</translation>
    </message>
    <message>
        <source>Tune a &amp;Matmul</source>
        <translation>调优矩阵乘法(&amp;M)</translation>
    </message>
    <message>
        <source>Choose a &amp;Backend</source>
        <translation>选择后端(&amp;B)</translation>
    </message>
    <message>
        <source>Which one wins each operator</source>
        <translation>每个算子用哪个后端最快</translation>
    </message>
    <message>
        <source>Explain a &amp;Change</source>
        <translation>解释性能变化(&amp;C)</translation>
    </message>
    <message>
        <source>What differs between two runs</source>
        <translation>两次运行有何不同</translation>
    </message>
    <message>
        <source>Explain a &amp;Spike</source>
        <translation>排查耗时尖峰(&amp;S)</translation>
    </message>
    <message>
        <source>Find the slow call in a trace</source>
        <translation>在 Trace 中找出慢调用</translation>
    </message>
    <message>
        <source>&amp;Keys and Mouse</source>
        <translation>键盘和鼠标(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;About Loopscope</source>
        <translation>关于 Loopscope(&amp;A)</translation>
    </message>
    <message>
        <source>Select a range</source>
        <translation>选择范围</translation>
    </message>
    <message>
        <source>Drag</source>
        <translation>拖动</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Shift+drag, middle drag, Shift+wheel</source>
        <translation>Shift+拖动、中键拖动、Shift+滚轮</translation>
    </message>
    <message>
        <source>Zoom at the pointer</source>
        <translation>以指针为中心缩放</translation>
    </message>
    <message>
        <source>Wheel</source>
        <translation>滚轮</translation>
    </message>
    <message>
        <source>Ctrl+wheel</source>
        <translation>Ctrl+滚轮</translation>
    </message>
    <message>
        <source>Fit a slice</source>
        <translation>缩放至切片</translation>
    </message>
    <message>
        <source>Double click, middle click</source>
        <translation>双击、中键单击</translation>
    </message>
    <message>
        <source>Light all slices of a name</source>
        <translation>高亮所有同名切片</translation>
    </message>
    <message>
        <source>Ctrl+click</source>
        <translation>Ctrl+单击</translation>
    </message>
    <message>
        <source>Reorder tracks</source>
        <translation>调整轨道顺序</translation>
    </message>
    <message>
        <source>Drag a heading</source>
        <translation>拖动标题</translation>
    </message>
    <message>
        <source>Keys and Mouse</source>
        <translation>键盘和鼠标</translation>
    </message>
    <message>
        <source>Command Palette</source>
        <translation>命令面板</translation>
    </message>
    <message>
        <source>About Loopscope</source>
        <translation>关于 Loopscope</translation>
    </message>
    <message>
        <source>Loopscope %1
A profiler and IR explorer for tensor programs.

Free software under the GNU General Public License, version 3 or later.</source>
        <translation>Loopscope %1
面向张量程序的性能分析器和 IR 浏览器。

本软件是自由软件，依据 GNU 通用公共许可证第 3 版或更高版本发布。</translation>
    </message>
    <message>
        <source>Tra&amp;ck of Slice</source>
        <translation>切片所在轨道(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Go to View…</source>
        <translation>转到视图(&amp;G)…</translation>
    </message>
    <message>
        <source>Move between views</source>
        <translation>在视图之间移动</translation>
    </message>
    <message>
        <source>Tab, Shift+Tab</source>
        <translation>Tab、Shift+Tab</translation>
    </message>
    <message>
        <source>Sort a table by another column, or reverse it</source>
        <translation>按其他列排序表格，或反转顺序</translation>
    </message>
    <message>
        <source>Alt+Left, Alt+Right, Alt+Up</source>
        <translation>Alt+左、Alt+右、Alt+上</translation>
    </message>
    <message>
        <source>Recor&amp;d a Program…</source>
        <translation>录制程序(&amp;D)…</translation>
    </message>
    <message>
        <source>Time on the loops of any command</source>
        <translation>任意命令的各循环耗时</translation>
    </message>
    <message>
        <source>Record &amp;Again</source>
        <translation>再次录制(&amp;A)</translation>
    </message>
    <message>
        <source>S&amp;top Recording</source>
        <translation>停止录制(&amp;T)</translation>
    </message>
    <message>
        <source>Record a &amp;Program</source>
        <translation>录制程序(&amp;P)</translation>
    </message>
    <message>
        <source>The loops of a small C program</source>
        <translation>一个小型 C 程序的循环</translation>
    </message>
    <message>
        <source>&amp;Naive Matrix Multiplication</source>
        <translation>朴素矩阵乘法(&amp;N)</translation>
    </message>
    <message>
        <source>A kernel to tune</source>
        <translation>一个待调优的 Kernel</translation>
    </message>
    <message>
        <source>S&amp;chedule</source>
        <translation>调度(&amp;C)</translation>
    </message>
    <message>
        <source>Try the First &amp;Advice</source>
        <translation>试用第一条建议(&amp;A)</translation>
    </message>
    <message>
        <source>Try &amp;Steps…</source>
        <translation>试用步骤(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Tune…</source>
        <translation>调优(&amp;T)…</translation>
    </message>
    <message>
        <source>Search for the fastest schedule of the selected kernel</source>
        <translation>为选中的 Kernel 搜索最快的调度</translation>
    </message>
    <message>
        <source>Stop and Keep the &amp;Best</source>
        <translation>停止并保留最佳(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Undo Steps</source>
        <translation>撤销步骤(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Discard All Steps</source>
        <translation>放弃所有步骤(&amp;D)</translation>
    </message>
    <message>
        <source>Apply to &amp;File</source>
        <translation>应用到文件(&amp;F)</translation>
    </message>
    <message>
        <source>Sa&amp;ve Script As…</source>
        <translation>脚本另存为(&amp;V)…</translation>
    </message>
    <message>
        <source>E&amp;xport Steps to TVM…</source>
        <translation>将步骤导出到 TVM(&amp;X)…</translation>
    </message>
    <message>
        <source>Save &amp;Kernel as Script…</source>
        <translation>将 Kernel 保存为脚本(&amp;K)…</translation>
    </message>
    <message>
        <source>From naive loops to tuned ones</source>
        <translation>从朴素循环到调优后的循环</translation>
    </message>
    <message>
        <source>The Same, Run on a &amp;GPU</source>
        <translation>同一网络在 GPU 上的运行(&amp;G)</translation>
    </message>
    <message>
        <source>A saved run from an H100</source>
        <translation>在 H100 上保存的一次运行</translation>
    </message>
    <message>
        <source>Sa&amp;ve Report…</source>
        <translation>保存报告(&amp;V)…</translation>
    </message>
    <message>
        <source>One HTML file that anyone can open</source>
        <translation>任何人都能打开的单个 HTML 文件</translation>
    </message>
    <message>
        <source>Show P&amp;ython Frames</source>
        <translation>显示 Python 帧(&amp;Y)</translation>
    </message>
    <message>
        <source>Colour &amp;Kernels by Class</source>
        <translation>按类别为 Kernel 着色(&amp;K)</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::MomentTabs</name>
    <message>
        <source>What is alive</source>
        <translation>存活的内存</translation>
    </message>
    <message>
        <source>By Owner</source>
        <translation>按分配者</translation>
    </message>
    <message>
        <source>By Stack</source>
        <translation>按调用栈</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>块</translation>
    </message>
    <message>
        <source>Segments at the Dump</source>
        <translation>转储时的段</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::MouseInput</name>
    <message>
        <source>%1, self %2</source>
        <translation>%1，自身 %2</translation>
    </message>
    <message>
        <source>instant</source>
        <translation>瞬时事件</translation>
    </message>
    <message>
        <source>never ends</source>
        <translation>未结束</translation>
    </message>
    <message>
        <source>%1, line %2</source>
        <translation>%1，第 %2 行</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::OperatorCodeView</name>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Record a program from the File menu.</source>
        <translation>请从“文件”菜单录制程序。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::OperatorRoofline</name>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>%1
%2 at %3 FLOPs a byte, for %4</source>
        <translation>%1
%2，每字节 %3 FLOPs，共 %4</translation>
    </message>
    <message>
        <source>FLOPs for each byte</source>
        <translation>每字节 FLOPs</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::OverviewStrip</name>
    <message>
        <source>Overview of the whole trace</source>
        <translation>整个 Trace 的概览</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::OverviewView</name>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>分析结论</translation>
    </message>
    <message>
        <source>Choose Steps…</source>
        <translation>选择 Step…</translation>
    </message>
    <message>
        <source>Copy as Markdown</source>
        <translation>复制为 Markdown</translation>
    </message>
    <message>
        <source>There is no timeline to divide. The summary has the totals.</source>
        <translation>没有可分解的时间线。总耗时见“汇总”。</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message numerus="yes">
        <source>%1: %Ln step(s), median %2</source>
        <translation>
            <numerusform>%1：%Ln 个 Step，中位数 %2</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Panel</name>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Views of this group</source>
        <translation>此组的视图</translation>
    </message>
    <message>
        <source>Move or hide this view</source>
        <translation>移动或隐藏此视图</translation>
    </message>
    <message>
        <source>Close until the next selection</source>
        <translation>关闭，直到下次选择</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::PassList</name>
    <message>
        <source>Passes</source>
        <translation>Pass 列表</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>Pass</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>改动行数</translation>
    </message>
    <message>
        <source>After a run, the passes of the selected kernel appear here.</source>
        <translation>运行后，此处显示所选 Kernel 的各个 Pass。</translation>
    </message>
    <message>
        <source>+%1 −%2</source>
        <translation>+%1 −%2</translation>
    </message>
    <message>
        <source>no change</source>
        <translation>无改动</translation>
    </message>
    <message numerus="yes">
        <source>%n unchanged pass(es)</source>
        <translation>
            <numerusform>%n 个无变化的 Pass</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Nested build of %n pass(es)</source>
        <translation>
            <numerusform>含 %n 个 Pass 的嵌套构建</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Picker</name>
    <message>
        <source>Nothing has these words in it.</source>
        <translation>没有包含这些词的项。</translation>
    </message>
    <message>
        <source>Type to filter, and press Enter</source>
        <translation>输入以筛选，然后按 Enter</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::PreviewPage</name>
    <message>
        <source>These are the first slices in the file. Whole tracks, such as a GPU&apos;s, may come later. You can pan and zoom while the rest is read, and the analyses follow then.</source>
        <translation>这是文件中最前面的切片。整条轨道（例如 GPU 的轨道）可能稍后才出现。读取其余部分时可以平移和缩放，读完后会给出分析。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ProblemsView</name>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Nothing is wrong.</source>
        <translation>未发现问题。</translation>
    </message>
    <message>
        <source>Blocks a run</source>
        <translation>阻碍运行</translation>
    </message>
    <message>
        <source>Wrong result</source>
        <translation>结果错误</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Not for a GPU</source>
        <translation>不适用于 GPU</translation>
    </message>
    <message>
        <source>%1 × %L2</source>
        <translation>%1 × %L2</translation>
    </message>
    <message>
        <source>Advice: %1</source>
        <translation>建议：%1</translation>
    </message>
    <message>
        <source>Remedy</source>
        <translation>解决办法</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ProfileView</name>
    <message>
        <source>Profile</source>
        <translation>Profile</translation>
    </message>
    <message>
        <source>With a model open, File &gt; Lay a Profile over the Model shows ONNX Runtime&apos;s times on its nodes.</source>
        <translation>打开模型后，选择“文件 &gt; 将 Profile 叠加到模型”，即可在节点上显示 ONNX Runtime 测得的耗时。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::QueryView</name>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>The query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>Write a SELECT over slice, step, gap, collective, flow, counter or metadata, and press Ctrl+Enter.</source>
        <translation>编写对 slice、step、gap、collective、flow、counter 或 metadata 的 SELECT，然后按 Ctrl+Enter。</translation>
    </message>
    <message>
        <source>The rows of the result</source>
        <translation>结果的各行</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>正在处理…</translation>
    </message>
    <message>
        <source>Choose an example, or write a query.</source>
        <translation>选择一个示例，或编写查询。</translation>
    </message>
    <message>
        <source>No rows.</source>
        <translation>没有行。</translation>
    </message>
    <message numerus="yes">
        <source>The first %Ln row(s)</source>
        <translation>
            <numerusform>前 %Ln 行</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s)</source>
        <translation>
            <numerusform>%Ln 行</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 in %2. Choose a row to go to its slice.</source>
        <translation>%1，用时 %2。选择一行可跳到其切片。</translation>
    </message>
    <message>
        <source>%1 in %2. With a column id or slice_id, a row leads to its slice.</source>
        <translation>%1，用时 %2。若有 id 或 slice_id 列，行就能指向其切片。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RankHeatMap</name>
    <message>
        <source>Ranks by steps</source>
        <translation>各 Rank 的各 Step</translation>
    </message>
    <message>
        <source>%1, %2: %3
It kept others waiting, less its own waits: %4</source>
        <translation>%1，%2：%3
让其他 Rank 等待的时间减去自身等待：%4</translation>
    </message>
    <message>
        <source>%1, %2: %3
Against the median rank: %4</source>
        <translation>%1，%2：%3
相对于中位 Rank：%4</translation>
    </message>
    <message>
        <source>Time it kept others waiting, less its own waits</source>
        <translation>让其他 Rank 等待的时间减去自身等待</translation>
    </message>
    <message>
        <source>The time of each step</source>
        <translation>每个 Step 的时间</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RanksView</name>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RecordController</name>
    <message>
        <source>The command ended with %1. %2</source>
        <translation>命令以 %1 结束。%2</translation>
    </message>
    <message>
        <source>process %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>recording %1. Stop Recording ends it and keeps the samples.</source>
        <translation>正在录制 %1。“停止录制”会结束录制并保留样本。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RecordDialog</name>
    <message>
        <source>Record a Program</source>
        <translation>录制程序</translation>
    </message>
    <message>
        <source>python3 train.py --steps 20</source>
        <translation>python3 train.py --steps 20</translation>
    </message>
    <message>
        <source>No shell reads this. Put an argument with spaces in double quotes.</source>
        <translation>此命令不经过 shell。含空格的参数请用双引号括起。</translation>
    </message>
    <message>
        <source>Optional: where PyTorch or ONNX Runtime writes its trace</source>
        <translation>可选：PyTorch 或 ONNX Runtime 写入跟踪的位置</translation>
    </message>
    <message>
        <source>Optional: the id of a running process to sample instead</source>
        <translation>可选：改为采样的运行中进程的 ID</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>录制</translation>
    </message>
    <message>
        <source>&amp;Command</source>
        <translation>命令(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Folder</source>
        <translation>文件夹(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Trace</source>
        <translation>跟踪(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Process</source>
        <translation>进程(&amp;P)</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ReplayView</name>
    <message>
        <source>Builder event</source>
        <translation>构建器事件</translation>
    </message>
    <message>
        <source>Open frames</source>
        <translation>未退出的帧</translation>
    </message>
    <message>
        <source>The IR so far</source>
        <translation>目前已构建的 IR</translation>
    </message>
    <message>
        <source>Step through how a program&apos;s IR was built.</source>
        <translation>逐步查看程序 IR 的构建过程。</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>前进</translation>
    </message>
    <message>
        <source>%1 of %2: enters %3</source>
        <translation>%1 / %2：进入 %3</translation>
    </message>
    <message>
        <source>%1 of %2: exits %3</source>
        <translation>%1 / %2：退出 %3</translation>
    </message>
    <message>
        <source>%1 of %2: runs a callback of %3</source>
        <translation>%1 / %2：执行 %3 的回调</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RooflineView</name>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>memory, %1</source>
        <translation>内存，%1</translation>
    </message>
    <message>
        <source>L2 cache, %1</source>
        <translation>L2 缓存，%1</translation>
    </message>
    <message>
        <source>float32 peak, %1</source>
        <translation>float32 峰值，%1</translation>
    </message>
    <message>
        <source>%1
%2 at %3 FLOPs a byte, estimated</source>
        <translation>%1
%2，每字节 %3 FLOP（估算）</translation>
    </message>
    <message>
        <source>After a run, each kernel that does a known amount of floating-point work appears here.</source>
        <translation>运行后，此处显示浮点计算量已知的各个 Kernel。</translation>
    </message>
    <message>
        <source>No roofs: the machine was too busy to measure them.</source>
        <translation>没有性能上限：机器过于繁忙，无法测量。</translation>
    </message>
    <message>
        <source>Estimated FLOPs for each byte brought into the L1 cache</source>
        <translation>载入 L1 缓存的每字节对应的估计 FLOPs</translation>
    </message>
    <message>
        <source>%1
%2 at %3 FLOPs for each byte of its arguments; its traffic is not known</source>
        <translation>%1
%2，参数的每字节对应 %3 FLOPs；其访存量未知</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RunController</name>
    <message>
        <source>opening %1</source>
        <translation>打开 %1</translation>
    </message>
    <message>
        <source>collecting the results</source>
        <translation>收集结果</translation>
    </message>
    <message>
        <source>the script has no file of its own, so save it under a name</source>
        <translation>该脚本没有自己的文件，请另存为一个文件</translation>
    </message>
    <message>
        <source>the file has changed since the first step was tried, so it is left as it is. Save the script under another name, or discard the steps</source>
        <translation>试用第一个步骤之后文件已被修改，因此未作改动。请将脚本另存为其他文件，或放弃这些步骤</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RunDialog</name>
    <message>
        <source>Run Settings</source>
        <translation>运行设置</translation>
    </message>
    <message>
        <source>One for each processor</source>
        <translation>每个处理器一个</translation>
    </message>
    <message>
        <source>Until there are enough samples</source>
        <translation>直到样本足够</translation>
    </message>
    <message>
        <source>%1 s without progress</source>
        <translation>%1 秒无进展</translation>
    </message>
    <message>
        <source> s</source>
        <translation> 秒</translation>
    </message>
    <message>
        <source>&amp;Function:</source>
        <translation>函数(&amp;F)：</translation>
    </message>
    <message>
        <source>&amp;Backend:</source>
        <translation>后端(&amp;B)：</translation>
    </message>
    <message>
        <source>&amp;Threads:</source>
        <translation>线程数(&amp;T)：</translation>
    </message>
    <message>
        <source>Re&amp;peats:</source>
        <translation>重复次数(&amp;P)：</translation>
    </message>
    <message>
        <source>&amp;Seed:</source>
        <translation>随机种子(&amp;S)：</translation>
    </message>
    <message>
        <source>Time &amp;limit:</source>
        <translation>时间限制(&amp;L)：</translation>
    </message>
    <message>
        <source>Sizes and inputs</source>
        <translation>维度和输入</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>One backend; several in order of preference; or auto, for the fastest at each operator</source>
        <translation>单个后端；按优先顺序排列的多个后端；或 auto，为每个算子选最快的</translation>
    </message>
    <message>
        <source>%1 will be skipped: %2</source>
        <translation>将跳过 %1：%2</translation>
    </message>
    <message>
        <source>Made up</source>
        <translation>随机生成</translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>Choose an Input</source>
        <translation>选择输入</translation>
    </message>
    <message>
        <source>Tensors (*.npy *.pb);;All files (*)</source>
        <translation>张量 (*.npy *.pb);;所有文件 (*)</translation>
    </message>
    <message>
        <source>A whole number</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>Size %1</source>
        <translation>维度 %1</translation>
    </message>
    <message>
        <source>Check the results against the reference backend</source>
        <translation>将结果与 reference 后端比对</translation>
    </message>
    <message>
        <source>Wait for the backend after each call</source>
        <translation>每次调用后等待后端完成</translation>
    </message>
    <message>
        <source>Replay the launches on a GPU as a graph</source>
        <translation>将 GPU 上的 Kernel 启动以 Graph 方式重放</translation>
    </message>
    <message>
        <source>Empty the caches before each run</source>
        <translation>每次运行前清空缓存</translation>
    </message>
    <message>
        <source>Keep each thread on one processor</source>
        <translation>将每个线程绑定到一个处理器</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ScheduleController</name>
    <message>
        <source>The file has changed. Run it again before you try steps.</source>
        <translation>文件已修改。请重新运行后再试用步骤。</translation>
    </message>
    <message>
        <source>checking the steps</source>
        <translation>正在检查步骤</translation>
    </message>
    <message>
        <source>saving %1</source>
        <translation>正在保存 %1</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ScheduleView</name>
    <message>
        <source>Stop and Keep the Best</source>
        <translation>停止并保留最佳</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Export to TVM…</source>
        <translation>导出到 TVM…</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Note: %1.</source>
        <translation>注意：%1。</translation>
    </message>
    <message>
        <source>Searching. The best of %1 candidates takes %2, against %3.</source>
        <translation>正在搜索。%1 个候选中最佳者耗时 %2，原程序为 %3。</translation>
    </message>
    <message>
        <source>Timing the original…</source>
        <translation>正在为原程序计时…</translation>
    </message>
    <message>
        <source>Right-click a loop to try a step on it.</source>
        <translation>右键单击循环即可对其试用步骤。</translation>
    </message>
    <message>
        <source>The file is unchanged.</source>
        <translation>文件没有改动。</translation>
    </message>
    <message>
        <source>The machine was too busy to compare the times.</source>
        <translation>机器太忙，无法比较时间。</translation>
    </message>
    <message>
        <source>A run takes %1 with these steps, and took %2 without.</source>
        <translation>采用这些步骤后一次运行耗时 %1，此前为 %2。</translation>
    </message>
    <message>
        <source>A run takes %1 with these steps.</source>
        <translation>采用这些步骤后一次运行耗时 %1。</translation>
    </message>
    <message>
        <source>Apply to File</source>
        <translation>应用到文件</translation>
    </message>
    <message>
        <source>Save As…</source>
        <translation>另存为…</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ScriptDiff</name>
    <message>
        <source>Changes to the script</source>
        <translation>脚本的改动</translation>
    </message>
    <message>
        <source>The changes to the script appear here.</source>
        <translation>脚本的改动会显示在这里。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SearchBar</name>
    <message>
        <source>Filter tracks</source>
        <translation>筛选轨道</translation>
    </message>
    <message>
        <source>Search slices (/), or arg:text</source>
        <translation>搜索切片（/），或输入 arg:文本</translation>
    </message>
    <message>
        <source>Previous match (Shift+Enter)</source>
        <translation>上一个匹配项（Shift+Enter）</translation>
    </message>
    <message>
        <source>Next match (Enter)</source>
        <translation>下一个匹配项（Enter）</translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation>%L1 / %L2</translation>
    </message>
    <message numerus="yes">
        <source>%Ln match(es)</source>
        <translation>
            <numerusform>%Ln 个匹配项</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SearchPlot</name>
    <message>
        <source>The best time so far</source>
        <translation>目前的最佳时间</translation>
    </message>
    <message>
        <source>Candidate %1 took %2. The best was then %3.</source>
        <translation>第 %1 个候选耗时 %2。当时的最佳为 %3。</translation>
    </message>
    <message>
        <source>time spent searching</source>
        <translation>已搜索的时间</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SelectionModel</name>
    <message>
        <source>the trace has no steps; the overview says how to mark them</source>
        <translation>此 Trace 没有 Step；概览中说明了如何标记</translation>
    </message>
    <message>
        <source>no GPU has a gap here</source>
        <translation>此处没有任何 GPU 空隙</translation>
    </message>
    <message>
        <source>there is no step to find a path in</source>
        <translation>没有可用于查找路径的 Step</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SourcePanel</name>
    <message>
        <source>Source file</source>
        <translation>源文件</translation>
    </message>
    <message>
        <source>Choose a source file</source>
        <translation>选择源文件</translation>
    </message>
    <message>
        <source>%1 (newer than its binary)  in %2</source>
        <translation>%1（比其二进制文件新）  位于 %2</translation>
    </message>
    <message>
        <source>%1  in %2</source>
        <translation>%1  位于 %2</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SourceView</name>
    <message>
        <source>Source</source>
        <translation>源码</translation>
    </message>
    <message>
        <source>Drop a trace, a folder of traces or a TVMScript file here,
or choose a program from File &gt; Examples.</source>
        <translation>将 Trace、Trace 文件夹或 TVMScript 文件拖到此处，
或从“文件 &gt; 示例”中选择程序。</translation>
    </message>
    <message>
        <source>The recording does not hold
%1</source>
        <translation>录制中不包含
%1</translation>
    </message>
    <message>
        <source>This code has no line information.
Compile it with -g to see its source.</source>
        <translation>此代码没有行号信息。
用 -g 编译即可查看源码。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::StackChangesView</name>
    <message>
        <source>Stack Changes</source>
        <translation>调用栈变化</translation>
    </message>
    <message>
        <source>Compare two memory snapshots, or two files of sampled stacks.</source>
        <translation>请比较两个内存快照，或两个采样调用栈文件。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::StartPage</name>
    <message>
        <source>Start page</source>
        <translation>起始页</translation>
    </message>
    <message>
        <source>Your files</source>
        <translation>我的文件</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Tours</source>
        <translation>导览</translation>
    </message>
    <message>
        <source>Where does the time go, on which loop, and did your change help? Open a trace, a TVMScript file or an ONNX model, or drop one here.</source>
        <translation>时间花在哪里？在哪个循环上？改动是否有效？打开 Trace、TVMScript 文件或 ONNX 模型，或直接拖到此处。</translation>
    </message>
    <message>
        <source>Loopscope</source>
        <translation>Loopscope</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::StepStrip</name>
    <message>
        <source>Step times</source>
        <translation>各 Step 耗时</translation>
    </message>
    <message>
        <source>median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>p95</source>
        <translation>p95</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::StyleSwitches</name>
    <message>
        <source>Python frames</source>
        <translation>Python 帧</translation>
    </message>
    <message>
        <source>Show Python frames (Y)</source>
        <translation>显示 Python 帧 (Y)</translation>
    </message>
    <message>
        <source>Kernel classes</source>
        <translation>Kernel 类别</translation>
    </message>
    <message>
        <source>Colour each kernel by its class, such as GEMM or attention (K)</source>
        <translation>按类别（如 GEMM 或注意力）为每个 Kernel 着色 (K)</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SummaryModel</name>
    <message>
        <source>The total, less the slices nested inside</source>
        <translation>总耗时减去内部嵌套切片的耗时</translation>
    </message>
    <message>
        <source>The time of the GPU work that these, or any slices inside them, launched</source>
        <translation>这些切片及其内部切片所启动的 GPU 任务的耗时</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>p50</source>
        <translation>p50</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Self share</source>
        <translation>自身占比</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Input shape</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Side</source>
        <translation>位置</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SummaryPanel</name>
    <message>
        <source>What makes a row</source>
        <translation>分组方式</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>By category</source>
        <translation>按类别</translation>
    </message>
    <message>
        <source>By name and input shape</source>
        <translation>按名称和输入形状</translation>
    </message>
    <message>
        <source>Filter rows</source>
        <translation>筛选行</translation>
    </message>
    <message>
        <source>By name without numbering</source>
        <translation>按名称（忽略序号）</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SummaryView</name>
    <message>
        <source>Summary</source>
        <translation>汇总</translation>
    </message>
    <message>
        <source>The total time of each name appears here, for a trace, a run or a selected range.</source>
        <translation>此处按名称显示 Trace、运行记录或所选范围的总耗时。</translation>
    </message>
    <message>
        <source>Select the &amp;Longest</source>
        <translation>选择最长的切片(&amp;L)</translation>
    </message>
    <message>
        <source>Summary of Shown Tracks</source>
        <translation>汇总（显示的轨道）</translation>
    </message>
    <message>
        <source>Summary of %1</source>
        <translation>汇总（%1）</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::TableView</name>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::TaskGroup</name>
    <message>
        <source>There is not enough memory.</source>
        <translation>内存不足。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::TensorView</name>
    <message>
        <source>Tensor</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>The axis of the rows</source>
        <translation>行对应的轴</translation>
    </message>
    <message>
        <source>The axis of the columns</source>
        <translation>列对应的轴</translation>
    </message>
    <message>
        <source>%1, as written by the call</source>
        <translation>%1（调用写入后）</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>读取中…</translation>
    </message>
    <message>
        <source>From %1 to %2, mean %3</source>
        <translation>范围 %1 至 %2，平均值 %3</translation>
    </message>
    <message>
        <source>No finite value</source>
        <translation>没有有限值</translation>
    </message>
    <message>
        <source>%1; %L2 not finite</source>
        <translation>%1；%L2 个非有限值</translation>
    </message>
    <message>
        <source>Select a constant, or after a run a call or a kernel, to see its tensors.</source>
        <translation>选择常量，或在运行后选择调用或 Kernel，查看其张量。</translation>
    </message>
    <message>
        <source>The values were not kept: a saved run has none, and a new one keeps the first %L1.</source>
        <translation>数值未保留：运行记录不含数值，新的运行只保留前 %L1 个。</translation>
    </message>
    <message>
        <source>Rows: axis %1</source>
        <translation>行：轴 %1</translation>
    </message>
    <message>
        <source>Columns: axis %1</source>
        <translation>列：轴 %1</translation>
    </message>
    <message>
        <source>axis %1: </source>
        <translation>轴 %1： </translation>
    </message>
    <message>
        <source>Index on axis %1</source>
        <translation>轴 %1 上的索引</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::TimelineCanvas</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Open a trace, or drop one here. Or open a program and run it.</source>
        <translation>打开 Trace 或将其拖到此处。也可打开程序并运行。</translation>
    </message>
    <message>
        <source>There are no slices or counters to draw.</source>
        <translation>没有可绘制的切片或计数器。</translation>
    </message>
    <message>
        <source>Press Run (F5) to compile the program and time each call.</source>
        <translation>点击“运行”（F5），编译程序并为每次调用计时。</translation>
    </message>
    <message>
        <source>No track passes the filter.</source>
        <translation>没有符合筛选条件的轨道。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ToolBar</name>
    <message>
        <source>Toolbar</source>
        <translation>工具栏</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>录制</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>Longest Gap</source>
        <translation>最长空隙</translation>
    </message>
    <message>
        <source>Critical Path</source>
        <translation>关键路径</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Tour</name>
    <message>
        <source>The tour cannot go on: %1.</source>
        <translation>导览无法继续：%1。</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::WhatIfView</name>
    <message>
        <source>every %1</source>
        <translation>所有 %1</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>What sort of thing changes</source>
        <translation>改动对象的种类</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Host function</source>
        <translation>主机函数</translation>
    </message>
    <message>
        <source>What changes</source>
        <translation>改动对象</translation>
    </message>
    <message>
        <source>The factor of its time</source>
        <translation>其时间的系数</translation>
    </message>
    <message>
        <source>0.5 halves its time, and 0 removes it.</source>
        <translation>0.5 使其时间减半，0 将其去除。</translation>
    </message>
    <message>
        <source>time × </source>
        <translation>时间 × </translation>
    </message>
    <message>
        <source>No launch overhead</source>
        <translation>无启动开销</translation>
    </message>
    <message>
        <source>Communication fully hidden</source>
        <translation>通信完全隐藏</translation>
    </message>
    <message>
        <source>There is no timeline to replay.</source>
        <translation>没有可重放的时间线。</translation>
    </message>
    <message>
        <source>Choose what to make faster, here or on the timeline, and press Add.</source>
        <translation>在此处或时间线上选择要加速的对象，然后按“添加”。</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Workspace</name>
    <message>
        <source>Baseline: %1</source>
        <translation>基线：%1</translation>
    </message>
    <message>
        <source>Predicted, not measured</source>
        <translation>预测值，非实测</translation>
    </message>
    <message>
        <source>Move to a Window of Its Own</source>
        <translation>移到单独的窗口</translation>
    </message>
    <message>
        <source>Hide This View</source>
        <translation>隐藏此视图</translation>
    </message>
    <message>
        <source>Reset Layout</source>
        <translation>重置布局</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Move to the Panel of %1</source>
        <translation>移到“%1”所在的面板</translation>
    </message>
</context>
</TS>

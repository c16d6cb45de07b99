<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ko">
<context>
    <name>Demos</name>
    <message>
        <source>An ONNX model. Next tries each of its nodes on each backend, and runs the fastest.</source>
        <translation>ONNX 모델입니다. [다음]을 누르면 각 노드를 백엔드마다 시험해 보고 가장 빠른 것으로 실행합니다.</translation>
    </message>
    <message>
        <source>Nodes are grouped by their name scopes.</source>
        <translation>노드는 이름 스코프별로 묶입니다.</translation>
    </message>
    <message>
        <source>Every result is checked against generated code, and copies between layouts count.</source>
        <translation>모든 결과를 생성된 코드의 결과와 대조하며, 레이아웃 간 복사도 시간에 포함합니다.</translation>
    </message>
    <message>
        <source>The time of each node on each backend.</source>
        <translation>각 노드의 백엔드별 시간입니다.</translation>
    </message>
    <message>
        <source>A profile from ONNX Runtime, perhaps from another device, lands on the model&apos;s tree.</source>
        <translation>ONNX Runtime의 프로파일이 모델 트리 위에 표시됩니다. 다른 디바이스에서 측정한 것이어도 됩니다.</translation>
    </message>
    <message>
        <source>Its nodes: matched, fused or its own.</source>
        <translation>프로파일의 노드입니다. 매칭된 것, 퓨전된 것, 프로파일에만 있는 것으로 나뉩니다.</translation>
    </message>
    <message>
        <source>This run on two threads is now the baseline (B). Next runs the network on one.</source>
        <translation>스레드 두 개로 돌린 이 실행이 이제 베이스라인입니다(B). [다음]을 누르면 스레드 하나로 네트워크를 실행합니다.</translation>
    </message>
    <message>
        <source>First come the settings that differ, and then the loops that changed, largest first.</source>
        <translation>달라진 설정이 먼저 나오고, 이어서 달라진 루프가 변화가 큰 순서로 나옵니다.</translation>
    </message>
    <message>
        <source>The rows add up to the change of a step.</source>
        <translation>각 행을 더하면 스텝 하나의 변화량이 됩니다.</translation>
    </message>
    <message>
        <source>The flame graph shows the same: orange is slower, and blue is faster.</source>
        <translation>플레임 그래프도 같은 내용을 보여 줍니다. 주황색은 느려진 곳, 파란색은 빨라진 곳입니다.</translation>
    </message>
    <message>
        <source>A trace opens on its overview.</source>
        <translation>트레이스를 열면 개요가 먼저 표시됩니다.</translation>
    </message>
    <message>
        <source>The time of each step, and what costs most.</source>
        <translation>각 스텝의 시간과 비용이 가장 큰 항목입니다.</translation>
    </message>
    <message>
        <source>The search (/) covers the whole trace. The tail of the histogram leads to the slowest call.</source>
        <translation>검색(/)은 트레이스 전체를 대상으로 합니다. 히스토그램의 꼬리에서 가장 느린 호출로 이동할 수 있습니다.</translation>
    </message>
    <message>
        <source>A click on a bar sets its call against a median one.</source>
        <translation>막대를 클릭하면 그 호출을 중앙값 호출과 비교합니다.</translation>
    </message>
    <message>
        <source>R selects the range of a slice, and the summary follows it. N adds a note that is kept.</source>
        <translation>R 키로 슬라이스의 범위를 선택하면 요약도 그 범위를 따릅니다. N 키로 추가한 메모는 저장됩니다.</translation>
    </message>
    <message>
        <source>Opening a program runs nothing. Next runs it 30 times, as F5 would.</source>
        <translation>프로그램은 열기만 해서는 실행되지 않습니다. [다음]을 누르면 F5를 누른 것처럼 30회 실행합니다.</translation>
    </message>
    <message>
        <source>The functions, calls and loops that the builder recorded.</source>
        <translation>빌더가 기록한 함수, 호출, 루프입니다.</translation>
    </message>
    <message>
        <source>A slice, its call and its line are one selection. Click on any of them.</source>
        <translation>슬라이스와 그 호출, 소스 줄은 함께 선택됩니다. 아무것이나 클릭해 보십시오.</translation>
    </message>
    <message>
        <source>One step of the run, with a slice for each call.</source>
        <translation>실행의 한 스텝입니다. 호출마다 슬라이스가 하나씩 있습니다.</translation>
    </message>
    <message>
        <source>H selects the loop with the most time, and again the next.</source>
        <translation>H 키는 시간이 가장 긴 루프를 선택합니다. 다시 누르면 그다음 루프를 선택합니다.</translation>
    </message>
    <message>
        <source>Each loop has its share, from samples of the machine code.</source>
        <translation>기계어 코드를 샘플링해 구한 비율이 루프마다 표시됩니다.</translation>
    </message>
    <message>
        <source>C puts the source beside its lowered IR, LLVM IR and assembly. One loop is lit in all four.</source>
        <translation>C 키는 소스를 Lowered IR, LLVM IR, 어셈블리와 나란히 놓습니다. 네 곳 모두에서 같은 루프가 강조됩니다.</translation>
    </message>
    <message>
        <source>This small C program was sampled as it is. File &gt; Record a Program does that for any command.</source>
        <translation>이 작은 C 프로그램은 수정 없이 샘플링되었습니다. 파일 &gt; 프로그램 기록은 어떤 명령에도 같은 일을 합니다.</translation>
    </message>
    <message>
        <source>Its loops were found in its machine code. The hottest one walks down the columns of a matrix.</source>
        <translation>루프는 기계어에서 찾았습니다. 가장 뜨거운 루프는 행렬의 열을 따라 이동합니다.</translation>
    </message>
    <message>
        <source>One selection joins the loop, its source, its instructions and the timeline.</source>
        <translation>하나의 선택이 루프, 소스, 명령어, 타임라인을 연결합니다.</translation>
    </message>
    <message>
        <source>The time in expf is charged to the loop that calls it.</source>
        <translation>expf에서 쓴 시간은 이를 호출한 루프에 계산됩니다.</translation>
    </message>
    <message>
        <source>Two loops were swapped, and the program was rebuilt. Record Again compares loop by loop.</source>
        <translation>두 루프를 맞바꾸고 프로그램을 다시 빌드했습니다. 다시 기록은 루프별로 비교합니다.</translation>
    </message>
    <message>
        <source>A matmul as a textbook writes it. The gutter shows where the time went.</source>
        <translation>교과서대로 작성한 행렬 곱입니다. 여백에 시간이 어디에 쓰였는지 표시됩니다.</translation>
    </message>
    <message>
        <source>Try swapped the loops, proved that legal, and measured it. The file is unchanged.</source>
        <translation>시도를 누르자 루프 순서를 바꾸고, 적법함을 증명하고, 측정했습니다. 파일은 그대로입니다.</translation>
    </message>
    <message>
        <source>Undo takes it back. Tune searches for the best steps, here for five seconds.</source>
        <translation>실행 취소로 되돌립니다. 튜닝은 가장 좋은 단계를 찾으며, 여기서는 5초 동안 찾습니다.</translation>
    </message>
    <message>
        <source>A tile of C now stays in registers. Apply would write these loops into your file.</source>
        <translation>이제 C의 타일이 레지스터에 머뭅니다. 적용하면 이 루프가 파일에 기록됩니다.</translation>
    </message>
    <message>
        <source>Naive, reordered and tiled: each does more work for every byte that it moves.</source>
        <translation>단순, 순서 변경, 타일링: 옮기는 바이트당 연산이 차례로 늘어납니다.</translation>
    </message>
    <message>
        <source>Why the hot loop is slow.</source>
        <translation>핫 루프가 느린 이유입니다.</translation>
    </message>
</context>
<context>
    <name>Engine</name>
    <message>
        <source>Analyses what happens after this time from the start, such as 1.5ms.</source>
        <translation>시작부터 이 시간(예: 1.5ms)이 지난 뒤의 구간을 분석합니다.</translation>
    </message>
    <message>
        <source>Analyses what happens before this time from the start.</source>
        <translation>시작부터 이 시간이 지나기 전의 구간을 분석합니다.</translation>
    </message>
    <message>
        <source>Counts the kernels whose names match as communication. May be repeated.</source>
        <translation>이름이 일치하는 커널을 통신으로 셉니다. 여러 번 지정할 수 있습니다.</translation>
    </message>
    <message>
        <source>The name, or its beginning, of the slices that mark steps.</source>
        <translation>스텝을 나타내는 슬라이스의 이름 또는 그 앞부분입니다.</translation>
    </message>
    <message>
        <source>Leaves out the first N steps. Default: those that stand out.</source>
        <translation>처음 N개 스텝을 제외합니다. 기본값: 유난히 느린 스텝.</translation>
    </message>
    <message>
        <source>Averages the steps of one phase, such as prefill or decode. Default: the one with most time.</source>
        <translation>prefill, decode 등 한 단계의 스텝만 평균합니다. 기본값: 시간이 가장 긴 단계.</translation>
    </message>
    <message>
        <source>The length of a list. Default: %1.</source>
        <translation>목록의 길이입니다. 기본값: %1.</translation>
    </message>
    <message>
        <source>Traces, saved runs, or folders of them.</source>
        <translation>트레이스, 저장된 실행 또는 이들이 든 폴더입니다.</translation>
    </message>
    <message>
        <source>Loopscope shows where the time of a tensor program goes.

Usage:
  loopscope [FILE...]       opens traces, a folder of them, a saved run, TVMScript or ONNX
  loopscope COMMAND ...     needs no display; see loopscope COMMAND --help
  loopscope --help | --version

Commands:</source>
        <translation>Loopscope는 텐서 프로그램의 시간이 어디에 쓰이는지 보여 줍니다.

사용법:
  loopscope [FILE...]       트레이스, 트레이스 폴더, 저장된 실행, TVMScript 또는 ONNX를 엽니다
  loopscope COMMAND ...     디스플레이가 필요 없습니다. loopscope COMMAND --help 참조
  loopscope --help | --version

명령:</translation>
    </message>
    <message>
        <source>
Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 the run crashed or timed out.</source>
        <translation>
종료 상태: 0 완료, 1 검사 실패, 2 잘못된 사용법 또는 입력, 3 실행의 비정상 종료 또는 시간 초과.</translation>
    </message>
    <message>
        <source>Exits 1 if the median or the mean step grew by more, unless that is within noise, and 2 if the two are not comparable.</source>
        <translation>스텝의 중앙값이나 평균이 이보다 많이 늘면 1로 종료합니다(노이즈 이내는 제외). 둘을 비교할 수 없으면 2로 종료합니다.</translation>
    </message>
    <message>
        <source>Keeps what happens after this time from the start, such as 1.5ms.</source>
        <translation>시작 기준으로 이 시점(예: 1.5ms) 이후만 남깁니다.</translation>
    </message>
    <message>
        <source>Keeps what happens before this time from the start.</source>
        <translation>시작 기준으로 이 시점 이전만 남깁니다.</translation>
    </message>
    <message>
        <source>Keeps the tracks with TEXT in their name or their process&apos;s. May be repeated.</source>
        <translation>트랙 이름이나 프로세스 이름에 TEXT가 포함된 트랙만 남깁니다. 여러 번 지정할 수 있습니다.</translation>
    </message>
    <message>
        <source>Moves one file, given by name or rank, in time. May be repeated.</source>
        <translation>이름이나 랭크로 지정한 파일 하나의 시간을 이동합니다. 여러 번 지정할 수 있습니다.</translation>
    </message>
    <message>
        <source>Leaves out host names, user paths and environment variables.</source>
        <translation>호스트 이름, 사용자 경로, 환경 변수를 제외합니다.</translation>
    </message>
    <message>
        <source>reports without start times were left out: export them on their own</source>
        <translation>시작 시각이 없는 보고서는 제외했습니다. 따로 내보내십시오</translation>
    </message>
    <message>
        <source>Also lists nested builds, and passes that changed nothing.</source>
        <translation>중첩 빌드와 아무것도 바꾸지 않은 패스도 나열합니다.</translation>
    </message>
    <message>
        <source>Prints the changes of the first pass with this in its name.</source>
        <translation>이름에 이 문자열이 들어 있는 첫 패스의 변경 내용을 출력합니다.</translation>
    </message>
    <message>
        <source>A folder that TVM&apos;s DumpIR wrote.</source>
        <translation>TVM의 DumpIR가 기록한 폴더.</translation>
    </message>
    <message>
        <source>The function to run. Default: main, or the only one.</source>
        <translation>실행할 함수입니다. 기본값: main, 또는 함수가 하나뿐이면 그 함수.</translation>
    </message>
    <message>
        <source>Threads for parallel loops. Default: one for each processor, within a container&apos;s CPU quota.</source>
        <translation>병렬 루프의 스레드 수. 기본값: 컨테이너의 CPU 할당량 안에서 프로세서마다 하나.</translation>
    </message>
    <message>
        <source>Timed repeats. Default: until there are enough samples.</source>
        <translation>측정 반복 횟수입니다. 기본값: 샘플이 충분할 때까지.</translation>
    </message>
    <message>
        <source>The seed of made-up inputs. Default: 0.</source>
        <translation>임의 생성 입력의 시드입니다. 기본값: 0.</translation>
    </message>
    <message>
        <source>Waits for the backend after each call.</source>
        <translation>호출할 때마다 백엔드가 끝나기를 기다립니다.</translation>
    </message>
    <message>
        <source>Replays the launches on a GPU as a graph.</source>
        <translation>GPU 런치를 그래프로 리플레이합니다.</translation>
    </message>
    <message>
        <source>Empties the caches before each run.</source>
        <translation>실행할 때마다 먼저 캐시를 비웁니다.</translation>
    </message>
    <message>
        <source>Keeps each thread on one processor.</source>
        <translation>각 스레드를 한 프로세서에 고정합니다.</translation>
    </message>
    <message>
        <source>How loops are sampled. Default: auto, which prefers perf events.</source>
        <translation>루프 샘플링 방식입니다. 기본값: auto(perf 이벤트 우선).</translation>
    </message>
    <message>
        <source>Gives each loop&apos;s change against a saved run.</source>
        <translation>저장된 실행 대비 각 루프의 변화를 보여 줍니다.</translation>
    </message>
    <message>
        <source>Gives a symbolic size its value. May be repeated.</source>
        <translation>심볼릭 크기의 값을 지정합니다. 여러 번 지정할 수 있습니다.</translation>
    </message>
    <message>
        <source>Reads a parameter from a .npy, .npz or ONNX .pb file. May be repeated. Without a name, it reads all the arrays of an .npz file.</source>
        <translation>.npy, .npz 또는 ONNX .pb 파일에서 매개변수를 읽습니다. 여러 번 지정할 수 있습니다. 이름이 없으면 .npz 파일의 모든 배열을 읽습니다.</translation>
    </message>
    <message>
        <source>Writes the results to DIR/0.npy, 1.npy, ...</source>
        <translation>결과를 DIR/0.npy, 1.npy, ...에 저장합니다.</translation>
    </message>
    <message>
        <source>Compares the results with your own, in DIR/0.npy, expected_0.npy, output_0.pb or NAME.npy, and so on.</source>
        <translation>결과를 DIR/0.npy, expected_0.npy, output_0.pb, NAME.npy 등에 있는 사용자의 결과와 비교합니다.</translation>
    </message>
    <message>
        <source>Ends the run after S seconds. Default: after %1 s without progress.</source>
        <translation>S초 후에 실행을 종료합니다. 기본값: %1초 동안 진행이 없을 때.</translation>
    </message>
    <message>
        <source>Saves the run.</source>
        <translation>실행을 저장합니다.</translation>
    </message>
    <message>
        <source>A TVMScript file, or an ONNX model.</source>
        <translation>TVMScript 파일 또는 ONNX 모델입니다.</translation>
    </message>
    <message>
        <source>note</source>
        <translation>참고</translation>
    </message>
    <message>
        <source>the check failed: the results %1. A race, or reading memory before it is written, can cause this</source>
        <translation>검사에 실패했습니다. 결과: %1. 경쟁 상태가 있거나 메모리를 쓰기 전에 읽는 것이 원인일 수 있습니다</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>옵션</translation>
    </message>
    <message>
        <source>Prints this help.</source>
        <translation>이 도움말을 출력합니다.</translation>
    </message>
    <message>
        <source>Prints the version.</source>
        <translation>버전을 출력합니다.</translation>
    </message>
    <message>
        <source>Usage: loopscope %1 [options] %2</source>
        <translation>사용법: loopscope %1 [옵션] %2</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>인수</translation>
    </message>
    <message>
        <source>Prints Markdown.</source>
        <translation>Markdown으로 출력합니다.</translation>
    </message>
    <message>
        <source>Prints JSON.</source>
        <translation>JSON으로 출력합니다.</translation>
    </message>
    <message>
        <source>Gives only the N largest rows.</source>
        <translation>가장 큰 N개 행만 보여 줍니다.</translation>
    </message>
    <message>
        <source>What makes a row. Default: name.</source>
        <translation>행을 묶는 기준입니다. 기본값: name.</translation>
    </message>
    <message>
        <source>Adds p50, p99 and the GPU time that each row launched.</source>
        <translation>p50, p99와 각 행이 런치한 GPU 시간을 추가합니다.</translation>
    </message>
    <message>
        <source>Starts from where the time is spent, and goes out to the callers.</source>
        <translation>시간이 쓰인 곳에서 시작해 호출자 쪽으로 거슬러 올라갑니다.</translation>
    </message>
    <message>
        <source>Divides the host&apos;s time. Default: the GPU&apos;s, if there is one.</source>
        <translation>호스트 시간을 나누어 보여 줍니다. 기본값: GPU가 있으면 GPU 시간.</translation>
    </message>
    <message>
        <source>Gives the time under names that contain TEXT.</source>
        <translation>TEXT가 포함된 이름 아래의 시간을 보여 줍니다.</translation>
    </message>
    <message>
        <source>Leaves out what has less. Default: 1, or 0 with --json.</source>
        <translation>이 값보다 작은 항목을 제외합니다. 기본값: 1, --json 사용 시 0.</translation>
    </message>
    <message>
        <source>Prints a program&apos;s frame tree, and what blocks its run.</source>
        <translation>프로그램의 프레임 트리와 실행을 막는 원인을 출력합니다.</translation>
    </message>
    <message>
        <source>Lists what each pass changed in a folder of TVM&apos;s dumps.</source>
        <translation>TVM 덤프 폴더에서 각 패스가 바꾼 내용을 나열합니다.</translation>
    </message>
    <message>
        <source>Runs a program and times each call.</source>
        <translation>프로그램을 실행하고 각 호출의 시간을 측정합니다.</translation>
    </message>
    <message>
        <source>Totals the slices of traces and saved runs.</source>
        <translation>트레이스와 저장된 실행의 슬라이스를 집계합니다.</translation>
    </message>
    <message>
        <source>Says where a step&apos;s time goes, and what costs most.</source>
        <translation>스텝의 시간이 어디에 쓰이는지, 무엇의 비용이 가장 큰지 보여 줍니다.</translation>
    </message>
    <message>
        <source>Lists the steps, each split into compute, copy, communication and idle.</source>
        <translation>각 스텝을 연산, 복사, 통신, 유휴로 나누어 나열합니다.</translation>
    </message>
    <message>
        <source>Says how busy each GPU is, and why it waits.</source>
        <translation>각 GPU의 가동률과 대기 원인을 보여 줍니다.</translation>
    </message>
    <message>
        <source>Prints the tree of a flame graph.</source>
        <translation>플레임 그래프의 트리를 출력합니다.</translation>
    </message>
    <message>
        <source>Gives the peak of memory, and what was alive at it.</source>
        <translation>메모리 피크와 그 시점에 할당되어 있던 블록을 보여 줍니다.</translation>
    </message>
    <message>
        <source>Finds the rank that the others wait for.</source>
        <translation>다른 랭크를 기다리게 하는 랭크를 찾습니다.</translation>
    </message>
    <message>
        <source>Says what changed between two traces or runs.</source>
        <translation>두 트레이스 또는 실행 사이에 달라진 점을 보여 줍니다.</translation>
    </message>
    <message>
        <source>Writes traces as Chrome JSON, CSV or SQLite.</source>
        <translation>트레이스를 Chrome JSON, CSV 또는 SQLite로 저장합니다.</translation>
    </message>
    <message>
        <source>Draws the window for a file, without a display.</source>
        <translation>디스플레이 없이 파일을 연 창의 모습을 그립니다.</translation>
    </message>
    <message>
        <source>Drives the window from a script, without a display.</source>
        <translation>디스플레이 없이 스크립트로 창을 조작합니다.</translation>
    </message>
    <message>
        <source>Lists the backends, and why any cannot be used.</source>
        <translation>백엔드를 나열하고, 사용할 수 없는 경우 그 이유를 보여 줍니다.</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>reading the program</source>
        <translation>프로그램 읽는 중</translation>
    </message>
    <message>
        <source>preparing the inputs</source>
        <translation>입력 준비 중</translation>
    </message>
    <message>
        <source>compiling %1 (%2 of %3)</source>
        <translation>%1(%2/%3) 컴파일 중</translation>
    </message>
    <message>
        <source>trying %1 on each backend (%2 of %3)</source>
        <translation>각 백엔드에서 %1(%2/%3) 시험 중</translation>
    </message>
    <message>
        <source>in the first run of %1</source>
        <translation>%1 첫 실행 중</translation>
    </message>
    <message>
        <source>timing %1, repeat %2</source>
        <translation>%1 %2회차 측정 중</translation>
    </message>
    <message>
        <source>sampling %1</source>
        <translation>%1 샘플링 중</translation>
    </message>
    <message>
        <source>checking %1 on the reference backend</source>
        <translation>reference 백엔드에서 %1 검사 중</translation>
    </message>
    <message>
        <source>checking %1 on the reference backend, about %2% of the check done</source>
        <translation>reference 백엔드에서 %1 검사 중, 검사의 약 %2% 완료</translation>
    </message>
    <message>
        <source>checking %1 on the reference backend, %2 iterations so far</source>
        <translation>reference 백엔드에서 %1 검사 중, 지금까지 %2회 반복</translation>
    </message>
    <message>
        <source>sorting and linking the slices</source>
        <translation>슬라이스 정렬 및 연결 중</translation>
    </message>
    <message>
        <source>collecting the results</source>
        <translation>결과 수집 중</translation>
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
        <translation>없음</translation>
    </message>
    <message>
        <source>Loopscope</source>
        <translation>Loopscope</translation>
    </message>
    <message>
        <source>shapes</source>
        <translation>shape</translation>
    </message>
    <message>
        <source>only one has them, so rows are matched by name</source>
        <translation>한쪽에만 있어 행을 이름으로 매칭함</translation>
    </message>
    <message>
        <source>tokens in the median step</source>
        <translation>중앙값 스텝의 토큰 수</translation>
    </message>
    <message>
        <source>tokens in the median %1 step</source>
        <translation>중앙값 %1 스텝의 토큰 수</translation>
    </message>
    <message>
        <source>%1 Measure again when it is idle.</source>
        <translation>%1 한가할 때 다시 측정하세요.</translation>
    </message>
    <message>
        <source>These are the %1 steps.</source>
        <translation>다음은 %1 스텝입니다.</translation>
    </message>
    <message>
        <source>The median %1 step changes by %2%3.</source>
        <translation>%1 스텝의 중앙값은 %2%3 변합니다.</translation>
    </message>
    <message>
        <source> (%1)</source>
        <translation> (%1)</translation>
    </message>
    <message>
        <source>%1 → %2 (%3)</source>
        <translation>%1 → %2 (%3)</translation>
    </message>
    <message>
        <source>Only one has steps, so the two are not comparable: a step would be set against a whole recording. %1</source>
        <translation>한쪽에만 스텝이 있어 비교할 수 없습니다. 스텝 하나를 기록 전체와 견주게 되기 때문입니다. %1</translation>
    </message>
    <message>
        <source>The two are not comparable: their steps are of different phases.</source>
        <translation>스텝의 단계가 서로 달라 비교할 수 없습니다.</translation>
    </message>
    <message>
        <source>The whole recording: %1. Totals compare only if both hold the same work. %2</source>
        <translation>기록 전체: %1. 합계는 양쪽에 같은 작업이 담겨 있을 때만 비교할 수 있습니다. %2</translation>
    </message>
    <message>
        <source>The median step: %1. The mean: %2. Steps: %3 and %4; %5. %6</source>
        <translation>스텝 중앙값: %1. 평균: %2. 스텝 수: %3, %4. %5. %6</translation>
    </message>
    <message>
        <source>Between steps, %1 → %2 pass, which these figures leave out. With that time, the mean changes by %3.</source>
        <translation>스텝 사이의 시간은 %1 → %2이며, 이 수치에는 들어 있지 않습니다. 그 시간을 포함하면 평균은 %3 변합니다.</translation>
    </message>
    <message>
        <source>Steps left out as warm-up: %1 and %2.</source>
        <translation>워밍업으로 제외한 스텝 수: %1, %2.</translation>
    </message>
    <message>
        <source>the mean&apos;s change is significant</source>
        <translation>평균의 변화는 유의합니다</translation>
    </message>
    <message>
        <source>the median&apos;s change</source>
        <translation>중앙값의 변화</translation>
    </message>
    <message>
        <source>the change</source>
        <translation>변화</translation>
    </message>
    <message>
        <source>%1 is within noise</source>
        <translation>%1는 노이즈 이내입니다</translation>
    </message>
    <message>
        <source>%1 is too small to matter</source>
        <translation>%1는 무시할 만큼 작습니다</translation>
    </message>
    <message>
        <source>%1 is not confirmed, because a machine can drift this far between two runs and most of it is in rows that do not stand out. Record both again, in turns</source>
        <translation>%1는 확인되지 않았습니다. 두 실행 사이에 머신 성능이 이만큼 달라질 수 있고, 변화의 대부분이 두드러지지 않는 행에 있기 때문입니다. 양쪽을 번갈아 다시 기록하십시오</translation>
    </message>
    <message>
        <source>%1 is significant</source>
        <translation>%1는 유의합니다</translation>
    </message>
    <message>
        <source>too few to tell a change from noise</source>
        <translation>수가 너무 적어 변화와 노이즈를 구분할 수 없습니다</translation>
    </message>
    <message>
        <source>The later recording</source>
        <translation>나중 기록</translation>
    </message>
    <message>
        <source>The earlier recording</source>
        <translation>이전 기록</translation>
    </message>
    <message>
        <source>%1 stalls for about %2 once in every %3 steps.</source>
        <translation>%1은 %3 스텝마다 한 번씩 약 %2 동안 멈춥니다.</translation>
    </message>
    <message>
        <source>%1 A stall that is so regular is not noise.</source>
        <translation>%1 이렇게 규칙적인 멈춤은 노이즈가 아닙니다.</translation>
    </message>
    <message>
        <source>%1 The other stalls nearly as much, or is too short to show whether it does, so a change is not confirmed.</source>
        <translation>%1 다른 쪽도 거의 그만큼 멈추거나 너무 짧아 알 수 없으므로, 변화는 확인되지 않았습니다.</translation>
    </message>
    <message>
        <source>%1 has %2 slow steps, which come in runs and take about %3 longer each. They move the mean. The cause may be the program or a busy machine; record again to tell.</source>
        <translation>%1에는 느린 스텝 %2개가 연달아 나오며 각각 약 %3 더 걸려 평균이 달라집니다. 프로그램 탓일 수도 머신이 바쁜 탓일 수도 있으니 다시 기록해 확인하십시오.</translation>
    </message>
    <message>
        <source>%1 stalls once, for %2, which moves the mean. One stall may be an accident or may recur; record more steps to tell.</source>
        <translation>%1은 %2 동안 한 번 멈추며, 이 때문에 평균이 달라집니다. 한 번의 멈춤은 우연일 수도 반복될 수도 있으니 스텝을 더 기록해 확인하십시오.</translation>
    </message>
    <message>
        <source>%1 stalls %2 times, for about %3, which moves the mean. No regular interval shows, so the cause may be the program or a busy machine; record again to tell.</source>
        <translation>%1은 약 %3씩 %2번 멈추며, 이 때문에 평균이 달라집니다. 간격이 규칙적이지 않아 프로그램 탓일 수도 머신이 바쁜 탓일 수도 있으니 다시 기록해 확인하십시오.</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1, %2</translation>
    </message>
    <message>
        <source>The two are not comparable: they have no steps, and hold different amounts of work. %1 %2 calls %3, and %4 of %5. To compare step by step, mark the steps with a kernel or range that comes once in each (--step, or Choose Steps in the window).</source>
        <translation>스텝이 없고 작업량이 서로 달라 비교할 수 없습니다. %1 %3 호출 수는 %2, %5의 호출 수는 %4입니다. 스텝별로 비교하려면 스텝마다 한 번 나오는 커널이나 구간의 이름을 --step이나 창의 스텝 지정에서 지정하십시오.</translation>
    </message>
    <message>
        <source>On an average rank, they have</source>
        <translation>랭크 평균으로</translation>
    </message>
    <message>
        <source>They have</source>
        <translation>각각</translation>
    </message>
    <message>
        <source>on the GPU</source>
        <translation>GPU의</translation>
    </message>
    <message>
        <source>on the host</source>
        <translation>호스트의</translation>
    </message>
    <message>
        <source>The %1 steps are not comparable: the median one has %2 and %3 tokens, which may explain its change of %4. Record both under the same load.</source>
        <translation>%1 스텝은 비교할 수 없습니다. 중앙값 스텝의 토큰이 %2개와 %3개이며, %4의 변화는 이 때문일 수 있습니다. 같은 부하에서 둘 다 기록하십시오.</translation>
    </message>
    <message>
        <source>a busy machine disturbed a run, so --fail-above has nothing to test; measure again</source>
        <translation>바쁜 머신이 실행을 방해하여 --fail-above가 검사할 것이 없습니다. 다시 측정하세요</translation>
    </message>
    <message>
        <source>the %1 steps were not tested, since their batches differ in size</source>
        <translation>%1 스텝은 배치 크기가 달라 검사하지 않았습니다</translation>
    </message>
    <message>
        <source>the mean step grew by %1%, which is over the limit of %2%, but the steps vary too much to tell; record more of them</source>
        <translation>스텝 평균이 한도 %2%를 넘는 %1% 늘었지만, 스텝의 편차가 너무 커 판단할 수 없습니다. 스텝을 더 기록하십시오</translation>
    </message>
    <message>
        <source>the batches differ in size, so --fail-above has nothing to test</source>
        <translation>배치 크기가 달라 --fail-above로 검사할 것이 없습니다</translation>
    </message>
    <message>
        <source>the two have no phase in common, so --fail-above has nothing to test</source>
        <translation>공통된 단계가 없어 --fail-above로 검사할 것이 없습니다</translation>
    </message>
    <message>
        <source>the two are not comparable, since they hold different amounts of work, so --fail-above has nothing to test; name their steps with --step</source>
        <translation>작업량이 서로 달라 비교할 수 없으므로 --fail-above로 검사할 것이 없습니다. --step으로 스텝을 지정하십시오</translation>
    </message>
    <message>
        <source>only one of the two has steps, so --fail-above has nothing to test</source>
        <translation>한쪽에만 스텝이 있어 --fail-above로 검사할 것이 없습니다</translation>
    </message>
    <message>
        <source>the median step grew by %1%, and the limit is %2%</source>
        <translation>스텝 중앙값이 %1% 늘었으며, 한도는 %2%입니다</translation>
    </message>
    <message>
        <source>the mean step grew by %1%, and the limit is %2%</source>
        <translation>스텝 평균이 %1% 늘었으며, 한도는 %2%입니다</translation>
    </message>
    <message>
        <source>with the time between steps, the mean step grew by %1%, and the limit is %2%</source>
        <translation>스텝 사이의 시간을 포함한 스텝 평균이 %1% 늘었으며, 한도는 %2%입니다</translation>
    </message>
    <message>
        <source>%1; the change is not confirmed</source>
        <translation>%1. 이 변화는 확인되지 않았습니다</translation>
    </message>
    <message>
        <source>noise</source>
        <translation>노이즈</translation>
    </message>
    <message>
        <source>small</source>
        <translation>작음</translation>
    </message>
    <message>
        <source>may be drift</source>
        <translation>드리프트 가능성</translation>
    </message>
    <message>
        <source>slow steps</source>
        <translation>느린 스텝</translation>
    </message>
    <message>
        <source>significant</source>
        <translation>유의미</translation>
    </message>
    <message>
        <source>periodic stall</source>
        <translation>주기적 멈춤</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>이전</translation>
    </message>
    <message>
        <source>After</source>
        <translation>이후</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>변화</translation>
    </message>
    <message>
        <source>%</source>
        <translation>%</translation>
    </message>
    <message>
        <source>other batches</source>
        <translation>배치 다름</translation>
    </message>
    <message>
        <source>The median step</source>
        <translation>스텝 중앙값</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>스텝 수</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>판정</translation>
    </message>
    <message>
        <source>An average step</source>
        <translation>평균 스텝</translation>
    </message>
    <message>
        <source>The recording</source>
        <translation>기록 전체</translation>
    </message>
    <message>
        <source>Self time in a step</source>
        <translation>스텝당 자체 시간</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>자체 시간</translation>
    </message>
    <message>
        <source>added</source>
        <translation>추가됨</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>제거됨</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>호출 수</translation>
    </message>
    <message>
        <source>Each call</source>
        <translation>호출당</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>Shape</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>커널</translation>
    </message>
    <message>
        <source>On the GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>On the host</source>
        <translation>호스트</translation>
    </message>
    <message numerus="yes">
        <source>%Ln smaller change(s)</source>
        <translation>
            <numerusform>더 작은 변화 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>Remainder: idle, less overlap</source>
        <translation>나머지: 유휴 − 겹친 시간</translation>
    </message>
    <message>
        <source>Side</source>
        <comment>of a comparison</comment>
        <translation>구분</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>커널</translation>
    </message>
    <message>
        <source>forward</source>
        <translation>순전파</translation>
    </message>
    <message>
        <source>backward</source>
        <translation>역전파</translation>
    </message>
    <message>
        <source>optimizer</source>
        <translation>옵티마이저</translation>
    </message>
    <message>
        <source>data loading</source>
        <translation>데이터 로딩</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%2의 %1</translation>
    </message>
    <message>
        <source>Work is queued but does not start, and the trace does not say why. The longest wait, %1, is that of %2.</source>
        <translation>작업이 큐에 있는데도 시작되지 않으며, 트레이스에는 이유가 없습니다. 가장 오래 기다린 것은 %2(%1)입니다.</translation>
    </message>
    <message>
        <source>Meanwhile the host is blocked in %1.</source>
        <translation>그동안 호스트는 %1에서 블록되어 있습니다.</translation>
    </message>
    <message>
        <source>In collectives, other ranks wait for %1.</source>
        <translation>집합 통신에서 다른 랭크들이 %1을(를) 기다립니다.</translation>
    </message>
    <message>
        <source>It spends %1 more than they do in %2.</source>
        <translation>이 랭크는 다른 랭크보다 %2에 %1을(를) 더 씁니다.</translation>
    </message>
    <message>
        <source>Collect less often, or call gc.freeze() once the model is built.</source>
        <translation>컬렉션 빈도를 줄이거나, 모델을 만든 뒤 gc.freeze()를 호출하십시오.</translation>
    </message>
    <message>
        <source>Save less often, or in the background.</source>
        <translation>저장 빈도를 줄이거나 백그라운드에서 저장하십시오.</translation>
    </message>
    <message>
        <source>A program&apos;s first such call also starts the device, which happens once. If it recurs, reuse memory, and do not empty the allocator&apos;s cache.</source>
        <translation>프로그램의 첫 호출은 디바이스 초기화도 하며, 이는 한 번만 일어납니다. 반복된다면 메모리를 재사용하고 할당자의 캐시를 비우지 마십시오.</translation>
    </message>
    <message>
        <source>The program does not have this cost when it is not profiled.</source>
        <translation>프로파일링하지 않을 때는 이 비용이 없습니다.</translation>
    </message>
    <message>
        <source>Make it faster, call it less often, or move it out of the loop.</source>
        <translation>더 빠르게 만들거나, 덜 호출하거나, 루프 밖으로 옮기십시오.</translation>
    </message>
    <message>
        <source>Record Python stacks, or put named ranges around that code, to see what it is.</source>
        <translation>무엇인지 보려면 Python 스택을 기록하거나 그 코드를 이름 있는 구간으로 감싸십시오.</translation>
    </message>
    <message>
        <source>Call fewer, larger operators.</source>
        <translation>더 큰 연산자를 더 적게 호출하십시오.</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>메모리 부족</translation>
    </message>
    <message>
        <source>%1 a step</source>
        <translation>스텝당 %1</translation>
    </message>
    <message>
        <source>%1 between steps (%2 of the loop)</source>
        <translation>스텝 사이 %1 (루프의 %2)</translation>
    </message>
    <message>
        <source>%1 a step (%2)</source>
        <translation>스텝당 %1 (%2)</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>The %1 runs dry because the host waited for it, above all in %2.</source>
        <translation>호스트가 %1을(를) 기다린 탓에 실행할 작업이 바닥납니다. 비중이 가장 큰 곳은 %2입니다.</translation>
    </message>
    <message>
        <source>Queued work waits for another stream or device. The longest gap is %1.</source>
        <translation>큐에 있는 작업이 다른 스트림이나 장치를 기다립니다. 가장 긴 갭은 %1입니다.</translation>
    </message>
    <message>
        <source>The %1 takes a moment to start each piece of work, and %2 such gaps add up.</source>
        <translation>%1은(는) 작업을 시작할 때마다 잠깐씩 걸리며, 이런 갭 %2개가 쌓입니다.</translation>
    </message>
    <message>
        <source>The %1 is idle, and the trace cannot say why, because launches or work were not recorded. The longest gap is %2.</source>
        <translation>%1이(가) 유휴 상태이지만, 런치나 작업이 기록되지 않아 트레이스로는 이유를 알 수 없습니다. 가장 긴 갭은 %2입니다.</translation>
    </message>
    <message>
        <source>Gaps between the nodes of replayed graphs add up: there are %1.</source>
        <translation>리플레이된 그래프의 노드 사이 갭 %1개가 쌓입니다.</translation>
    </message>
    <message>
        <source>%1 launches are captured into graphs and do not run, so this idle time says nothing about the program&apos;s speed.</source>
        <translation>런치 %1개가 그래프로 캡처되어 실행되지 않으므로, 이 유휴 시간은 프로그램의 속도와 무관합니다.</translation>
    </message>
    <message>
        <source>Communication is not hidden behind compute. The largest part is %1.</source>
        <translation>통신이 연산에 가려지지 않습니다. 비중이 가장 큰 것은 %1입니다.</translation>
    </message>
    <message>
        <source>Copies are not hidden behind other work. The largest part is %1.</source>
        <translation>복사가 다른 작업에 가려지지 않습니다. 비중이 가장 큰 것은 %1입니다.</translation>
    </message>
    <message>
        <source>The costliest kernel is %1 (× %2).</source>
        <translation>가장 오래 걸리는 커널은 %1(× %2)입니다.</translation>
    </message>
    <message>
        <source>The costliest operator is %1 (× %2).</source>
        <translation>가장 오래 걸리는 연산자는 %1(× %2)입니다.</translation>
    </message>
    <message>
        <source>The host is held up in %1 (× %2).</source>
        <translation>호스트가 %1(× %2)에서 지체됩니다.</translation>
    </message>
    <message>
        <source>The %1 looks idle before its first recorded work, and after its last. That counts as idle time, but work that was queued before the recording may be missing.</source>
        <translation>%1의 기록된 첫 작업 이전이나 마지막 작업 이후의 시간입니다. 유휴로 세지만, 기록 전에 큐에 들어간 작업이 빠져 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 computes for this much longer than any other %2 that works beside it.</source>
        <translation>%1의 연산 시간이 함께 동작하는 다른 어느 %2보다도 이만큼 깁니다.</translation>
    </message>
    <message>
        <source>This time lies outside the ranges that mark steps, so the other figures leave it out.</source>
        <translation>이 시간은 스텝을 표시하는 구간 밖에 있어 다른 수치에는 들어 있지 않습니다.</translation>
    </message>
    <message>
        <source>No operator is running. The largest part of this is in %1.</source>
        <translation>실행 중인 연산자가 없습니다. 이 중 비중이 가장 큰 곳은 %1입니다.</translation>
    </message>
    <message>
        <source>No operator is running. This time is spread over Python and the framework, or spent waiting.</source>
        <translation>실행 중인 연산자가 없습니다. 이 시간은 Python과 프레임워크에 흩어져 있거나 대기에 쓰입니다.</translation>
    </message>
    <message>
        <source>The %1 waits for the host.</source>
        <translation>%1이(가) 호스트를 기다립니다.</translation>
    </message>
    <message>
        <source>The %1 waits for the host to launch its next work.</source>
        <translation>%1이(가) 호스트의 다음 런치를 기다립니다.</translation>
    </message>
    <message>
        <source>%1 the %2 finishes kernels faster than the host launches them. It has %3 gaps with a median of %4, and the median kernel takes %5.</source>
        <translation>%1 호스트가 런치하는 속도보다 %2이(가) 커널을 더 빨리 끝냅니다. 갭은 %3개이고 중앙값은 %4이며, 커널의 중앙값은 %5입니다.</translation>
    </message>
    <message>
        <source>The work is bound by launches:</source>
        <translation>런치가 병목입니다:</translation>
    </message>
    <message>
        <source>A part of the work is bound by launches:</source>
        <translation>일부 작업은 런치가 병목입니다:</translation>
    </message>
    <message>
        <source>The host spends the largest part of these gaps in %1.</source>
        <translation>비중이 가장 큰 곳은 %1입니다.</translation>
    </message>
    <message>
        <source>The host cannot run ahead, because it also waits %1 for the %2, above all in %3.</source>
        <translation>호스트는 %2을(를) %1 동안 기다리기도 해서 앞서 나가지 못합니다. 비중이 가장 큰 곳은 %3입니다.</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>All idle time by phase: %1.</source>
        <translation>단계별 전체 유휴 시간: %1.</translation>
    </message>
    <message>
        <source>The program</source>
        <translation>프로그램</translation>
    </message>
    <message>
        <source>On %1, the program</source>
        <translation>%1의 프로그램</translation>
    </message>
    <message>
        <source>%1 waits for its data, in %2.</source>
        <translation>%1이 %2에서 데이터를 기다립니다.</translation>
    </message>
    <message>
        <source>%1 is compiling again in every step, in %2.</source>
        <translation>%1이 %2에서 스텝마다 다시 컴파일합니다.</translation>
    </message>
    <message>
        <source>%1 is compiling, in %2.</source>
        <translation>%1이 %2에서 컴파일 중입니다.</translation>
    </message>
    <message>
        <source>%1 is collecting garbage, in %2.</source>
        <translation>%1이 %2에서 가비지 컬렉션 중입니다.</translation>
    </message>
    <message>
        <source>%1 is saving or loading a checkpoint, in %2.</source>
        <translation>%1이 %2에서 체크포인트를 저장하거나 불러오는 중입니다.</translation>
    </message>
    <message>
        <source>%1 is held up by the profiler&apos;s own overhead, in %2.</source>
        <translation>%1이 %2에서 프로파일러 자체의 오버헤드로 지체됩니다.</translation>
    </message>
    <message>
        <source>%1 runs the Python function %2.</source>
        <translation>%1이 Python 함수 %2을(를) 실행합니다.</translation>
    </message>
    <message>
        <source>%1 runs the Python function %2, which calls %3.</source>
        <translation>%1이 Python 함수 %2을(를) 실행하며, 이 함수는 %3을(를) 호출합니다.</translation>
    </message>
    <message>
        <source>%1 waits, or runs code that is not recorded.</source>
        <translation>%1이 대기 중이거나 기록되지 않은 코드를 실행합니다.</translation>
    </message>
    <message>
        <source>%1 waits, or runs code that is not recorded, in %2.</source>
        <translation>%1이 %2에서 대기 중이거나 기록되지 않은 코드를 실행합니다.</translation>
    </message>
    <message>
        <source>It follows %1.</source>
        <translation>이는 %1 다음에 일어납니다.</translation>
    </message>
    <message>
        <source>%1 is in %2.</source>
        <translation>%1이 %2 안에 있습니다.</translation>
    </message>
    <message numerus="yes">
        <source>Slow steps raise the mean. %n step(s) took far longer than the others, and the slowest %1.</source>
        <translation>
            <numerusform>느린 스텝이 평균을 높입니다. 스텝 %n개가 다른 스텝보다 훨씬 오래 걸렸고, 가장 느린 것은 %1입니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>A slow step spends %1 more than the others in %2.</source>
        <translation>느린 스텝은 다른 스텝보다 %2에 %1을(를) 더 씁니다.</translation>
    </message>
    <message>
        <source>That is on %1.</source>
        <translation>이는 %1에서 일어납니다.</translation>
    </message>
    <message>
        <source>Much of it is the wait for %1, so start there.</source>
        <translation>상당 부분이 %1을(를) 기다리는 시간이므로 거기부터 살펴보십시오.</translation>
    </message>
    <message>
        <source>At least %1 of it is waiting for other ranks, and not transfer. Even out their work, or shorten the pipeline&apos;s bubbles.</source>
        <translation>그중 적어도 %1은(는) 전송이 아니라 다른 랭크를 기다리는 시간입니다. 작업을 고르게 나누거나 파이프라인 버블을 줄이십시오.</translation>
    </message>
    <message>
        <source>Overlap it with compute, or send less.</source>
        <translation>연산과 겹치게 하거나 전송량을 줄이십시오.</translation>
    </message>
    <message>
        <source>It includes any wait for slower ranks, so open all ranks before you overlap it with compute or send less.</source>
        <translation>느린 랭크를 기다리는 시간도 포함되므로, 연산과 겹치거나 전송량을 줄이기 전에 모든 랭크를 열어 보십시오.</translation>
    </message>
    <message>
        <source>Shorten the host&apos;s work before these launches, or queue more work first.</source>
        <translation>이 런치들 앞의 호스트 작업을 줄이거나, 먼저 더 많은 작업을 큐에 넣으십시오.</translation>
    </message>
    <message>
        <source>Start the other stream&apos;s work earlier, or wait for less of it.</source>
        <translation>다른 스트림의 작업을 더 일찍 시작하거나, 기다리는 범위를 줄이십시오.</translation>
    </message>
    <message>
        <source>Record the host&apos;s calls and all of the device&apos;s work.</source>
        <translation>호스트의 호출과 디바이스의 모든 작업을 기록하십시오.</translation>
    </message>
    <message>
        <source>The waits are short, so they may be the driver&apos;s latency. Fewer, larger kernels would then save them.</source>
        <translation>대기가 짧아 드라이버의 지연일 수 있습니다. 그렇다면 커널을 더 크고 적게 만들어 줄일 수 있습니다.</translation>
    </message>
    <message>
        <source>Look for another process on the device, or for work or a wait that is not recorded.</source>
        <translation>디바이스를 쓰는 다른 프로세스나, 기록되지 않은 작업 또는 대기가 있는지 확인하십시오.</translation>
    </message>
    <message>
        <source>Record the replays instead.</source>
        <translation>대신 리플레이를 기록하십시오.</translation>
    </message>
    <message>
        <source>Copy less, or from pinned memory on a stream of its own.</source>
        <translation>복사를 줄이거나, 별도 스트림에서 고정 메모리로부터 복사하십시오.</translation>
    </message>
    <message>
        <source>Of the kernels, tune this one first.</source>
        <translation>커널 중에서는 이것부터 튜닝하십시오.</translation>
    </message>
    <message>
        <source>Of the operators, tune this one first.</source>
        <translation>연산자 중에서는 이것부터 튜닝하십시오.</translation>
    </message>
    <message>
        <source>Put the range around the whole loop, to have this time explained too.</source>
        <translation>이 시간도 분석하려면 구간이 루프 전체를 감싸게 하십시오.</translation>
    </message>
    <message>
        <source>Record more steps, so that the ends matter less.</source>
        <translation>양 끝의 영향이 줄도록 스텝을 더 기록하십시오.</translation>
    </message>
    <message>
        <source>Look at what the slowest step has that a usual one does not.</source>
        <translation>가장 느린 스텝에만 있고 보통 스텝에는 없는 것을 살펴보십시오.</translation>
    </message>
    <message>
        <source>Speed up that rank, or give it less work.</source>
        <translation>그 랭크를 빠르게 하거나 작업을 덜 주십시오.</translation>
    </message>
    <message>
        <source>Even out their work. If it is even already, check that device&apos;s clocks, and who else uses it.</source>
        <translation>작업을 고르게 나누십시오. 이미 고르다면 그 장치의 클럭과, 다른 사용자가 있는지 확인하십시오.</translation>
    </message>
    <message>
        <source>Enough is free, but in pieces. Try the allocator&apos;s expandable segments, or sizes that vary less.</source>
        <translation>여유 공간은 충분하지만 조각나 있습니다. 할당자의 expandable segments를 쓰거나 크기 변동을 줄여 보십시오.</translation>
    </message>
    <message>
        <source>Use a smaller batch, or recompute activations instead of keeping them.</source>
        <translation>배치를 줄이거나, 활성값을 보관하는 대신 재계산하십시오.</translation>
    </message>
    <message>
        <source>Unless a cache is meant to grow, find what keeps these tensors, and detach or drop them.</source>
        <translation>캐시가 커지도록 의도한 것이 아니라면, 이 텐서를 붙잡고 있는 곳을 찾아 detach하거나 버리십시오.</translation>
    </message>
    <message>
        <source>Another operator may be costlier, because the trace does not say which operators have the time in %1.</source>
        <translation>%1의 시간이 어느 연산자의 것인지 트레이스에 없으므로, 비용이 더 큰 연산자가 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>The profiler&apos;s own cost for each operator is part of this time.</source>
        <translation>연산자마다 드는 프로파일러 자체의 비용도 이 시간에 포함됩니다.</translation>
    </message>
    <message>
        <source>Part of this is the profiler&apos;s own overhead, since it recorded %1 Python calls in that time. Record without stacks to see how much remains.</source>
        <translation>그동안 Python 호출 %1개를 기록했으므로 일부는 프로파일러 자체의 오버헤드입니다. 스택 없이 기록해 얼마나 남는지 확인하십시오.</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>시간</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>발견 사항</translation>
    </message>
    <message>
        <source>Remedy</source>
        <translation>해결 방법</translation>
    </message>
    <message>
        <source>Caveat</source>
        <translation>주의 사항</translation>
    </message>
    <message>
        <source>computing, spread over many calls</source>
        <translation>여러 호출에 걸친 연산</translation>
    </message>
    <message>
        <source>loading data (%1)</source>
        <translation>데이터 로딩(%1)</translation>
    </message>
    <message>
        <source>compiling (%1)</source>
        <translation>컴파일(%1)</translation>
    </message>
    <message>
        <source>garbage collection (%1)</source>
        <translation>가비지 컬렉션(%1)</translation>
    </message>
    <message>
        <source>checkpointing (%1)</source>
        <translation>체크포인트(%1)</translation>
    </message>
    <message>
        <source>the profiler&apos;s own overhead (%1)</source>
        <translation>프로파일러 자체의 오버헤드(%1)</translation>
    </message>
    <message>
        <source>dispatching operators on the host</source>
        <translation>호스트의 연산자 디스패치</translation>
    </message>
    <message>
        <source>code that is not recorded</source>
        <translation>기록되지 않은 코드</translation>
    </message>
    <message>
        <source>A request for %1 fails on %2.</source>
        <translation>%2에서 %1 할당 요청이 실패합니다.</translation>
    </message>
    <message>
        <source>A request for %1 fails on %2, in %3.</source>
        <translation>%2의 %3에서 %1 할당 요청이 실패합니다.</translation>
    </message>
    <message>
        <source>At that moment, %1 are reserved and unused.</source>
        <translation>그 시점에 %1이(가) 예약만 되고 쓰이지 않았습니다.</translation>
    </message>
    <message>
        <source>Memory on %1 grows steadily, by %2 a step.</source>
        <translation>%1의 메모리가 스텝당 %2씩 꾸준히 늘어납니다.</translation>
    </message>
    <message>
        <source>The largest part of what is never freed comes from %1.</source>
        <translation>해제되지 않는 메모리 중 비중이 가장 큰 것은 %1에서 나옵니다.</translation>
    </message>
    <message>
        <source>PyTorch does not record the freeing of CPU memory that is older than the recording, so a full buffer that replaces its entries looks the same. Record more steps: a leak does not level off.</source>
        <translation>PyTorch는 기록 시작 전에 할당된 CPU 메모리의 해제를 기록하지 않으므로, 가득 찬 버퍼가 항목을 교체하는 경우도 똑같이 보입니다. 스텝을 더 기록하십시오. 누수라면 증가가 멈추지 않습니다.</translation>
    </message>
    <message>
        <source>GPU time under</source>
        <translation>항목(GPU 시간)</translation>
    </message>
    <message>
        <source>Host time under</source>
        <translation>항목(호스트 시간)</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>합계</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>비율</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>자체</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>깊이</translation>
    </message>
    <message>
        <source>Found: %1 (%2).</source>
        <translation>검색 결과: %1(%2).</translation>
    </message>
    <message>
        <source>waiting for the host</source>
        <translation>호스트 대기</translation>
    </message>
    <message>
        <source>after a sync</source>
        <translation>동기화 이후</translation>
    </message>
    <message>
        <source>another stream</source>
        <translation>다른 스트림</translation>
    </message>
    <message>
        <source>launch latency</source>
        <translation>런치 지연</translation>
    </message>
    <message>
        <source>not recorded</source>
        <translation>기록 없음</translation>
    </message>
    <message>
        <source>queued, cause unknown</source>
        <translation>큐 대기, 원인 불명</translation>
    </message>
    <message>
        <source>inside a graph</source>
        <translation>그래프 내부</translation>
    </message>
    <message>
        <source>graph capture</source>
        <translation>그래프 캡처</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>원인</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>갭 수</translation>
    </message>
    <message>
        <source>Of idle</source>
        <translation>유휴 대비</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>최장</translation>
    </message>
    <message>
        <source>Gap</source>
        <translation>갭</translation>
    </message>
    <message>
        <source>At</source>
        <translation>시점</translation>
    </message>
    <message>
        <source>The host was in</source>
        <translation>호스트 작업</translation>
    </message>
    <message>
        <source>Sync before</source>
        <translation>직전 동기화</translation>
    </message>
    <message>
        <source>Next work</source>
        <translation>다음 작업</translation>
    </message>
    <message>
        <source>Its operator</source>
        <translation>해당 연산자</translation>
    </message>
    <message>
        <source>median</source>
        <translation>중앙값</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>longest</source>
        <translation>최장</translation>
    </message>
    <message>
        <source>From launch to start</source>
        <translation>런치부터 시작까지</translation>
    </message>
    <message>
        <source>Delay</source>
        <translation>지연</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>복사</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>횟수</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>크기</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>대역폭</translation>
    </message>
    <message>
        <source>First kernel</source>
        <translation>첫 커널</translation>
    </message>
    <message>
        <source>node %1: %2</source>
        <translation>노드 %1: %2</translation>
    </message>
    <message>
        <source>Replays</source>
        <translation>리플레이 수</translation>
    </message>
    <message>
        <source>Busy</source>
        <translation>가동</translation>
    </message>
    <message>
        <source>Kernels</source>
        <comment>how many</comment>
        <translation>커널</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>런치</translation>
    </message>
    <message>
        <source>Span</source>
        <translation>구간</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>디바이스</translation>
    </message>
    <message>
        <source>Why it waits</source>
        <translation>대기 원인</translation>
    </message>
    <message>
        <source>The GPU never waits.</source>
        <translation>GPU가 대기한 적이 없습니다.</translation>
    </message>
    <message>
        <source>Longest gaps</source>
        <translation>가장 긴 갭</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>크리티컬 패스</translation>
    </message>
    <message>
        <source>Launch delay</source>
        <translation>런치 지연</translation>
    </message>
    <message>
        <source>No kernel has its launch.</source>
        <translation>런치가 기록된 커널이 없습니다.</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>복사</translation>
    </message>
    <message>
        <source>There are no copies.</source>
        <translation>복사가 없습니다.</translation>
    </message>
    <message>
        <source>Graph replays</source>
        <translation>그래프 리플레이</translation>
    </message>
    <message>
        <source>No graph is replayed.</source>
        <translation>리플레이된 그래프가 없습니다.</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>디바이스</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>유휴</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>연산</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>통신</translation>
    </message>
    <message>
        <source>Hidden</source>
        <translation>가려진 통신</translation>
    </message>
    <message>
        <source>With launch</source>
        <translation>런치 연결</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>호스트</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>지연 시간</translation>
    </message>
    <message>
        <source>On the path</source>
        <translation>경로상 항목</translation>
    </message>
    <message>
        <source>Parts</source>
        <translation>구간 수</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>스텝</translation>
    </message>
    <message>
        <source>No GPU is at work in the range.</source>
        <translation>이 구간에는 작업 중인 GPU가 없습니다.</translation>
    </message>
    <message>
        <source>timed</source>
        <translation>실측</translation>
    </message>
    <message>
        <source>±%1</source>
        <translation>±%1</translation>
    </message>
    <message>
        <source>varies</source>
        <translation>가변</translation>
    </message>
    <message>
        <source>%1 ns</source>
        <translation>%1 ns</translation>
    </message>
    <message>
        <source>scalar</source>
        <translation>스칼라</translation>
    </message>
    <message>
        <source>%1 × %2 bit</source>
        <translation>%1 × %2비트</translation>
    </message>
    <message>
        <source>unrolled</source>
        <translation>언롤됨</translation>
    </message>
    <message>
        <source>merged</source>
        <translation>병합됨</translation>
    </message>
    <message>
        <source>removed</source>
        <comment>of a loop</comment>
        <translation>제거됨</translation>
    </message>
    <message numerus="yes">
        <source>%1 on %n thread(s), imbalance %2</source>
        <translation>
            <numerusform>스레드 %n개에서 %1, 불균형 %2</numerusform>
        </translation>
    </message>
    <message>
        <source>no rate: the count of operations would exceed the peak</source>
        <translation>속도 없음: 연산 수대로라면 최고 성능을 넘습니다</translation>
    </message>
    <message>
        <source>≈</source>
        <translation>≈</translation>
    </message>
    <message>
        <source>%1× slower</source>
        <translation>%1배 느림</translation>
    </message>
    <message>
        <source>%1× faster</source>
        <translation>%1배 빠름</translation>
    </message>
    <message>
        <source>≈ %1</source>
        <translation>≈ %1</translation>
    </message>
    <message>
        <source>from %1 to %2, beyond the noise of %3</source>
        <translation>%1 → %2, 노이즈(%3) 초과</translation>
    </message>
    <message>
        <source>from %1 to %2, within the noise of %3</source>
        <translation>%1 → %2, 노이즈(%3) 이내</translation>
    </message>
    <message>
        <source>Loops under 1% each, which --json has too: %1</source>
        <translation>각각 1% 미만인 루프(--json에는 포함됨): %1</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>루프</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>줄</translation>
    </message>
    <message>
        <source>95%</source>
        <translation>95%</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>반복 횟수</translation>
    </message>
    <message>
        <source>Iteration</source>
        <translation>회당 시간</translation>
    </message>
    <message>
        <source>Vectors</source>
        <translation>벡터</translation>
    </message>
    <message>
        <source>Est. rate</source>
        <translation>추정 성능</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>비고</translation>
    </message>
    <message>
        <source>The peak is %1, at %2.</source>
        <translation>피크는 %2 시점의 %1입니다.</translation>
    </message>
    <message>
        <source>The allocator then holds %1.</source>
        <translation>이때 할당자는 %1을(를) 보유합니다.</translation>
    </message>
    <message>
        <source>Alive at the peak</source>
        <translation>피크 시점의 할당</translation>
    </message>
    <message>
        <source>Older than the recording</source>
        <translation>기록 시작 전 할당</translation>
    </message>
    <message>
        <source>Outside any operator</source>
        <translation>연산자 외부</translation>
    </message>
    <message>
        <source>to the end</source>
        <translation>끝까지</translation>
    </message>
    <message>
        <source>Made at</source>
        <translation>할당 시점</translation>
    </message>
    <message>
        <source>Lives</source>
        <translation>수명</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>모듈</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>입력 shape</translation>
    </message>
    <message numerus="yes">
        <source>%Ln smaller block(s)</source>
        <translation>
            <numerusform>더 작은 블록 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>The range has no memory events.</source>
        <translation>이 구간에는 메모리 이벤트가 없습니다.</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>노드</translation>
    </message>
    <message>
        <source>Winner</source>
        <translation>최고 성능</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>오차</translation>
    </message>
    <message>
        <source>Ran on</source>
        <translation>실행 백엔드</translation>
    </message>
    <message>
        <source>Not run, as %1.</source>
        <translation>실행하지 않았습니다. 이유: %1.</translation>
    </message>
    <message numerus="yes">
        <source>%1 median (%2 to %3) over %n call(s)</source>
        <translation>
            <numerusform>중앙값 %1(%2 ~ %3), 호출 %n회</numerusform>
        </translation>
    </message>
    <message>
        <source>and %1 for padding and layout changes</source>
        <translation>패딩 및 레이아웃 변경에 %1 추가</translation>
    </message>
    <message>
        <source>Packing the weights, once: %1</source>
        <translation>가중치 패킹(1회): %1</translation>
    </message>
    <message>
        <source>Relative error: %1</source>
        <translation>상대 오차: %1</translation>
    </message>
    <message>
        <source>Opaque: %1</source>
        <translation>블랙박스: %1</translation>
    </message>
    <message>
        <source>Each kernel alone, with warm caches. In all: %1; the winners %2. Largest error %3.</source>
        <translation>웜 캐시에서 각 커널을 단독으로 측정했습니다. 합계: %1. 최고 성능 조합: %2. 최대 오차: %3.</translation>
    </message>
    <message>
        <source>by name</source>
        <translation>이름 일치</translation>
    </message>
    <message>
        <source>by derived name</source>
        <translation>파생 이름 일치</translation>
    </message>
    <message>
        <source>guessed</source>
        <translation>추정</translation>
    </message>
    <message>
        <source>unmatched</source>
        <translation>매칭 안 됨</translation>
    </message>
    <message>
        <source>In the profile</source>
        <translation>프로파일 노드</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>유형</translation>
    </message>
    <message>
        <source>Match</source>
        <translation>매칭</translation>
    </message>
    <message>
        <source>In the model</source>
        <translation>모델 노드</translation>
    </message>
    <message>
        <source>%1, fused with %2</source>
        <translation>%1, 함께 퓨전됨: %2</translation>
    </message>
    <message>
        <source>%1 (launch)</source>
        <translation>%1 (런치)</translation>
    </message>
    <message>
        <source>not in the profile</source>
        <translation>프로파일에 없음</translation>
    </message>
    <message numerus="yes">
        <source>ONNX Runtime: %1, mean of %n run(s); %2 is on the model&apos;s nodes. Fused: %3. Unmatched: %4 of the profile, %5 of the model.</source>
        <translation>
            <numerusform>ONNX Runtime: %1(실행 %n회 평균), 이 중 모델 노드의 비율은 %2입니다. 퓨전됨: %3개. 매칭 안 됨: 프로파일 %4개, 모델 %5개.</numerusform>
        </translation>
    </message>
    <message>
        <source>Nodes on a GPU without recorded kernels: %1. Their times are of launches, and not of the work on the GPU.</source>
        <translation>커널이 기록되지 않은 GPU 노드: %1. 이들의 시간은 GPU 작업이 아니라 런치의 시간입니다.</translation>
    </message>
    <message>
        <source>Top operators</source>
        <translation>상위 연산자</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>연산자</translation>
    </message>
    <message>
        <source>Launched</source>
        <translation>GPU 시간</translation>
    </message>
    <message>
        <source>Of a step</source>
        <translation>스텝 대비</translation>
    </message>
    <message>
        <source>Top kernels</source>
        <translation>상위 커널</translation>
    </message>
    <message>
        <source>Of all</source>
        <translation>전체 대비</translation>
    </message>
    <message>
        <source>On a mean %1</source>
        <translation>%1 평균</translation>
    </message>
    <message>
        <source>On the %1</source>
        <translation>%1</translation>
    </message>
    <message>
        <source>%1 of communication is hidden behind compute, and counts as compute.</source>
        <translation>통신 %1은 연산에 가려져 있으며 연산으로 집계됩니다.</translation>
    </message>
    <message>
        <source>It has no timeline. See loopscope summary.</source>
        <translation>타임라인이 없습니다. loopscope summary를 사용하십시오.</translation>
    </message>
    <message>
        <source>no change</source>
        <translation>변화 없음</translation>
    </message>
    <message>
        <source>+%1 −%2</source>
        <translation>+%1 −%2</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>패스</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>줄</translation>
    </message>
    <message>
        <source>Compared with</source>
        <translation>비교 대상</translation>
    </message>
    <message>
        <source>Folded away: %1 in nested builds, and %2 unchanged. --all lists them.</source>
        <translation>접힘: 중첩 빌드 %1개, 변화 없음 %2개. --all로 모두 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>Loopscope does not understand the events of a device in this trace, so it draws no conclusion, and these figures cover only the rest.</source>
        <translation>이 트레이스에는 Loopscope가 이벤트를 이해하지 못하는 디바이스가 있어 결론을 내리지 않으며, 이 수치는 나머지만 다룹니다.</translation>
    </message>
    <message numerus="yes">
        <source>The work of %Ln launch(es) is not recorded, so idle time is unreliable.</source>
        <translation>
            <numerusform>런치 %Ln개의 작업이 기록되지 않아 유휴 시간을 믿을 수 없습니다.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln slice(s) with an impossible duration are suspect, and were left out.</source>
        <translation>
            <numerusform>있을 수 없는 길이의 슬라이스 %Ln개는 의심스러워 제외했습니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>The profiler itself warned that its recording may be incomplete or wrong.</source>
        <translation>프로파일러 스스로 기록이 불완전하거나 틀렸을 수 있다고 경고했습니다.</translation>
    </message>
    <message>
        <source>The recording stops at its profiler&apos;s limit of events.</source>
        <translation>기록이 프로파일러의 이벤트 한도에서 끊깁니다.</translation>
    </message>
    <message>
        <source>A part of the recording is missing.</source>
        <translation>기록의 일부가 없습니다.</translation>
    </message>
    <message>
        <source>Read this with care. %1</source>
        <translation>주의해서 읽으십시오. %1</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Frame</source>
        <translation>프레임</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>그리드</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>블록</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>레지스터</translation>
    </message>
    <message>
        <source>Shared bytes</source>
        <translation>공유(바이트)</translation>
    </message>
    <message>
        <source>Local bytes</source>
        <translation>로컬(바이트)</translation>
    </message>
    <message>
        <source>There is one rank. To find a straggler, open the traces of all ranks, or their folder.</source>
        <translation>랭크가 하나뿐입니다. 스트래글러를 찾으려면 모든 랭크의 트레이스나 그 폴더를 여십시오.</translation>
    </message>
    <message>
        <source>No rank stands out.</source>
        <translation>유난히 느린 랭크가 없습니다.</translation>
    </message>
    <message>
        <source>%1 has the longest steps, of %2. The ranks share no recorded collective.</source>
        <translation>%1의 스텝이 가장 깁니다(%2). 랭크 간에 공통으로 기록된 집합 통신은 없습니다.</translation>
    </message>
    <message>
        <source>The straggler is %1: it comes last to %L2 of %L3 collectives, and holds them up for %4 a step.</source>
        <translation>스트래글러는 %1입니다. 집합 통신 %L3회 중 %L2회에 마지막으로 도착하여 스텝당 %4 지연시킵니다.</translation>
    </message>
    <message>
        <source>The straggler is %1: it comes last to %L2 of %L3 collectives, and holds them up for %4 in all.</source>
        <translation>스트래글러는 %1입니다. 집합 통신 %L3회 중 %L2회에 마지막으로 도착하여 총 %4 지연시킵니다.</translation>
    </message>
    <message>
        <source>It spends %1 a step more than the others in %2.</source>
        <translation>이 랭크는 다른 랭크보다 %2에 스텝당 %1을(를) 더 씁니다.</translation>
    </message>
    <message>
        <source>It spends %1 more than the others in %2.</source>
        <translation>이 랭크는 다른 랭크보다 %2에 %1을(를) 더 씁니다.</translation>
    </message>
    <message>
        <source>These are about as slow: %1.</source>
        <translation>다음 랭크도 비슷하게 느립니다: %1.</translation>
    </message>
    <message>
        <source>Only about %1 of the wait is lost time. The rest is hidden behind compute, or would remain.</source>
        <translation>대기 중 실제 손실은 약 %1뿐입니다. 나머지는 연산에 가려지거나 어차피 남습니다.</translation>
    </message>
    <message>
        <source>Only %1 of the job&apos;s %2 ranks are loaded, so a slower one may be among the rest.</source>
        <translation>작업의 랭크 %2개 중 %1개만 불러왔으므로, 나머지에 더 느린 랭크가 있을 수 있습니다.</translation>
    </message>
    <message>
        <source>%L1 of the %L2 matched collectives do not run at the same time on their ranks, so events are probably missing, and those waits are unreliable.</source>
        <translation>짝지은 집합 통신 %L2개 중 %L1개는 각 랭크에서 같은 시각에 실행되지 않으므로, 이벤트가 빠졌을 가능성이 높고 그 대기 시간은 믿을 수 없습니다.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln send(s) and receive(s) are left out, because the trace does not give their peers.</source>
        <translation>
            <numerusform>트레이스에 상대가 나오지 않아 송수신 %Ln개를 제외했습니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>랭크</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>랭크</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>중앙값</translation>
    </message>
    <message>
        <source>p95</source>
        <translation>p95</translation>
    </message>
    <message>
        <source>Waits</source>
        <translation>대기</translation>
    </message>
    <message>
        <source>Holds up</source>
        <translation>지연 유발</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>마지막 도착</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>집합 통신</translation>
    </message>
    <message>
        <source>Collective</source>
        <translation>집합 통신</translation>
    </message>
    <message>
        <source>Shortest</source>
        <translation>최단</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>최장 대기</translation>
    </message>
    <message>
        <source>Mean wait</source>
        <translation>평균 대기</translation>
    </message>
    <message>
        <source>Last to come</source>
        <translation>마지막 도착 랭크</translation>
    </message>
    <message>
        <source>Bus bandwidth</source>
        <translation>버스 대역폭</translation>
    </message>
    <message>
        <source>The table of operators covers only %1 of the device&apos;s %2.</source>
        <translation>연산자 표는 디바이스 시간 %2 중 %1만 다룹니다.</translation>
    </message>
    <message>
        <source>%1 The rest has no recorded operator.</source>
        <translation>%1 나머지에는 기록된 연산자가 없습니다.</translation>
    </message>
    <message>
        <source>%1 Graph replays (× %2) run %3 pieces of work for %4, and their operators are only in a recording of the capture.</source>
        <translation>%1 그래프 리플레이(× %2)가 작업 %3개를 %4 동안 실행하며, 그 연산자는 캡처 과정의 기록에만 있습니다.</translation>
    </message>
    <message>
        <source>The kernel %1 repeats, and could mark them.</source>
        <translation>%1 커널이 반복되므로 스텝의 기준으로 쓸 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 of the device&apos;s work was launched outside every step, and is in none of these figures.</source>
        <translation>디바이스 작업의 %1은(는) 어느 스텝에서도 런치되지 않아 이 수치에 들어 있지 않습니다.</translation>
    </message>
    <message>
        <source>The ranges called %1 are not taken for steps, because they end before other threads have done their work. Wait for the result inside each, as block_until_ready() does in JAX.</source>
        <translation>%1 범위는 다른 스레드가 작업을 마치기 전에 끝나므로 스텝으로 보지 않습니다. JAX의 block_until_ready()처럼 각 범위 안에서 결과를 기다리십시오.</translation>
    </message>
    <message>
        <source>No steady step lies wholly inside the range.</source>
        <translation>구간 안에 온전히 들어가는 안정 스텝이 없습니다.</translation>
    </message>
    <message>
        <source>Every step is warm-up or cut off. Record more of them.</source>
        <translation>모든 스텝이 워밍업이거나 잘렸습니다. 스텝을 더 많이 기록하십시오.</translation>
    </message>
    <message>
        <source>No steps. Give the profiler a schedule and call its step(), or name a slice that marks them.</source>
        <translation>스텝이 없습니다. 프로파일러에 schedule을 지정하고 step()을 호출하거나, 스텝을 나타내는 슬라이스의 이름을 지정하십시오.</translation>
    </message>
    <message>
        <source>No steps. Put an NVTX range around each and record with --trace=cuda,nvtx, or name a slice that marks them.</source>
        <translation>스텝이 없습니다. 각 스텝을 NVTX 범위로 감싸고 --trace=cuda,nvtx 옵션으로 기록하거나, 스텝을 나타내는 슬라이스의 이름을 지정하십시오.</translation>
    </message>
    <message>
        <source>No steps. Record a range called &quot;step&quot; around each, or name a slice that marks them.</source>
        <translation>스텝이 없습니다. 각 스텝을 &quot;step&quot;이라는 범위로 감싸 기록하거나, 스텝을 나타내는 슬라이스의 이름을 지정하십시오.</translation>
    </message>
    <message>
        <source>The trace has a device whose events Loopscope does not understand. The timeline and the summary show them.</source>
        <translation>트레이스에 Loopscope가 이벤트를 이해하지 못하는 디바이스가 있습니다. 타임라인과 요약에는 표시됩니다.</translation>
    </message>
    <message>
        <source>No GPU work. To record it, add ProfilerActivity.CUDA to the profiler&apos;s activities.</source>
        <translation>GPU 작업이 없습니다. 기록하려면 프로파일러의 activities에 ProfilerActivity.CUDA를 추가하십시오.</translation>
    </message>
    <message>
        <source>No GPU work. Record with --trace=cuda.</source>
        <translation>GPU 작업이 없습니다. --trace=cuda 옵션으로 기록하십시오.</translation>
    </message>
    <message>
        <source>No GPU work. ONNX Runtime records kernels only if it was built with --enable_cuda_profiling.</source>
        <translation>GPU 작업이 없습니다. ONNX Runtime은 --enable_cuda_profiling 옵션으로 빌드한 경우에만 커널을 기록합니다.</translation>
    </message>
    <message>
        <source>No GPU work. Run on the backend cuda.</source>
        <translation>GPU 작업이 없습니다. cuda 백엔드에서 실행하십시오.</translation>
    </message>
    <message>
        <source>No GPU work. PyTorch&apos;s profiler and Nsight Systems record it.</source>
        <translation>GPU 작업이 없습니다. PyTorch 프로파일러나 Nsight Systems로 기록할 수 있습니다.</translation>
    </message>
    <message>
        <source>No shapes. Record with record_shapes=True.</source>
        <translation>shape 정보가 없습니다. record_shapes=True로 기록하십시오.</translation>
    </message>
    <message>
        <source>No shapes. In PyTorch, use emit_nvtx(record_shapes=True).</source>
        <translation>shape 정보가 없습니다. PyTorch에서 emit_nvtx(record_shapes=True)를 사용하십시오.</translation>
    </message>
    <message>
        <source>No shapes. PyTorch&apos;s profiler and ONNX Runtime record them.</source>
        <translation>shape 정보가 없습니다. PyTorch 프로파일러나 ONNX Runtime으로 기록할 수 있습니다.</translation>
    </message>
    <message>
        <source>This run passed no tensor from one call to another.</source>
        <translation>이 실행에서는 호출 간에 전달된 텐서가 없습니다.</translation>
    </message>
    <message>
        <source>No memory events. PyTorch&apos;s profiler records them with profile_memory=True.</source>
        <translation>메모리 이벤트가 없습니다. PyTorch 프로파일러에서 profile_memory=True로 기록할 수 있습니다.</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>%1행</translation>
    </message>
    <message>
        <source>loop %1</source>
        <translation>루프 %1</translation>
    </message>
    <message>
        <source>Advice (%1) %2</source>
        <translation>조언 (%1) %2</translation>
    </message>
    <message>
        <source>%1 (opaque)</source>
        <translation>%1 (블랙박스)</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>호출</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>백엔드</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>평균</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>이름</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>값</translation>
    </message>
    <message>
        <source>Unlike the baseline: %1 %2</source>
        <translation>베이스라인과 다른 점: %1 %2</translation>
    </message>
    <message>
        <source>Samples: %1</source>
        <translation>샘플: %1</translation>
    </message>
    <message>
        <source>%1 median (%2 to %3)</source>
        <translation>중앙값 %1(%2 ~ %3)</translation>
    </message>
    <message numerus="yes">
        <source>%1 to launch and %2 in all, medians of %n run(s)</source>
        <translation>
            <numerusform>런치 %1, 전체 %2(실행 %n회의 중앙값)</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 from %2</source>
        <translation>%1(파일: %2)</translation>
    </message>
    <message>
        <source>%1 made up with seed %2</source>
        <translation>시드 %2 기반 임의 생성 %1개</translation>
    </message>
    <message>
        <source>agree with the expected ones (error %1, limit %2)</source>
        <translation>기대한 결과와 일치 (오차 %1, 한계 %2)</translation>
    </message>
    <message>
        <source>DIFFER from the expected ones (error %1, limit %2)</source>
        <translation>기대한 결과와 다름 (오차 %1, 한계 %2)</translation>
    </message>
    <message>
        <source>not checked</source>
        <translation>검사 안 함</translation>
    </message>
    <message numerus="yes">
        <source>%1 of %2 lost to other work; %3 of CPU time, %Ln involuntary switch(es)</source>
        <translation>
            <numerusform>%2 중 %1을(를) 다른 작업에 빼앗김; CPU 시간 %3, 비자발적 전환 %Ln회</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s), without start times</source>
        <translation>
            <numerusform>행 %Ln개, 시작 시각 없음</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln slice(s) over %1</source>
        <translation>
            <numerusform>%1 동안 슬라이스 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>Producer</source>
        <translation>생성 도구</translation>
    </message>
    <message>
        <source>Size</source>
        <comment>of a trace</comment>
        <translation>크기</translation>
    </message>
    <message>
        <source>Tracks</source>
        <translation>트랙</translation>
    </message>
    <message>
        <source>GPU work</source>
        <translation>GPU 작업</translation>
    </message>
    <message>
        <source>%L1 of %L2 linked to a launch</source>
        <translation>%L2개 중 %L1개가 런치에 연결됨</translation>
    </message>
    <message>
        <source>File</source>
        <translation>파일</translation>
    </message>
    <message>
        <source>timers, serialised</source>
        <translation>타이머(호출마다 대기)</translation>
    </message>
    <message>
        <source>timers</source>
        <translation>타이머</translation>
    </message>
    <message>
        <source>timers, in replayed graphs</source>
        <translation>타이머(그래프 리플레이 내)</translation>
    </message>
    <message>
        <source>%1, and perf events for loops</source>
        <translation>%1, 루프는 perf 이벤트</translation>
    </message>
    <message>
        <source>%1, and timer signals for loops</source>
        <translation>%1, 루프는 타이머 시그널</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>함수</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>스레드</translation>
    </message>
    <message>
        <source>%1, pinned</source>
        <translation>%1개, 고정됨</translation>
    </message>
    <message>
        <source>%1, not pinned</source>
        <translation>%1개, 고정 안 됨</translation>
    </message>
    <message>
        <source>Caches</source>
        <translation>캐시</translation>
    </message>
    <message>
        <source>cold</source>
        <translation>콜드</translation>
    </message>
    <message>
        <source>warm</source>
        <translation>웜</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>입력</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>측정 방식</translation>
    </message>
    <message>
        <source>Processor</source>
        <translation>프로세서</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Size %1</source>
        <translation>크기 %1</translation>
    </message>
    <message>
        <source>Wall time</source>
        <translation>경과 시간</translation>
    </message>
    <message>
        <source>Profiling off</source>
        <translation>프로파일링 해제 시</translation>
    </message>
    <message>
        <source>Overhead</source>
        <translation>오버헤드</translation>
    </message>
    <message numerus="yes">
        <source>%1%, median of %n pair(s)</source>
        <translation>
            <numerusform>%1%, %n쌍의 중앙값</numerusform>
        </translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>샘플</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>결과</translation>
    </message>
    <message>
        <source>In kernels</source>
        <translation>커널 비율</translation>
    </message>
    <message>
        <source>%1 of wall time</source>
        <translation>경과 시간의 %1</translation>
    </message>
    <message>
        <source>Compile</source>
        <translation>컴파일</translation>
    </message>
    <message numerus="yes">
        <source>%1, with %n kernel(s) from the cache</source>
        <translation>
            <numerusform>%1, 커널 %n개는 캐시 사용</numerusform>
        </translation>
    </message>
    <message>
        <source>First run</source>
        <translation>첫 실행</translation>
    </message>
    <message>
        <source>%1, with bounds checks</source>
        <translation>%1, 경계 검사 포함</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>머신</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>백엔드 시험</translation>
    </message>
    <message>
        <source>Plain launches</source>
        <translation>일반 런치</translation>
    </message>
    <message>
        <source>Graph replay</source>
        <translation>그래프 리플레이</translation>
    </message>
    <message>
        <source>Compiled for</source>
        <translation>컴파일 대상</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>Shape</translation>
    </message>
    <message>
        <source>No difference of device, version or settings is recorded.</source>
        <translation>디바이스, 버전, 설정의 차이는 기록되어 있지 않습니다.</translation>
    </message>
    <message>
        <source>What differs</source>
        <translation>다른 점</translation>
    </message>
    <message>
        <source>Before → after</source>
        <translation>이전 → 이후</translation>
    </message>
    <message numerus="yes">
        <source>%1: %2 over %n repeat(s)</source>
        <translation>
            <numerusform>%1: %2, %n회 반복</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n kernel(s) compiled for %1. Nothing has run.</source>
        <translation>
            <numerusform>커널 %n개를 %1용으로 컴파일했습니다. 실행하지는 않았습니다.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n pass(es).</source>
        <translation>
            <numerusform>패스 %n개.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n frame(s). Nothing has run yet.</source>
        <translation>
            <numerusform>프레임 %n개. 아직 실행하지 않았습니다.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1. %n kind(s) of problem: see Problems.</source>
        <translation>
            <numerusform>%1. 문제가 %n종류 있습니다. [문제] 뷰를 확인하십시오.</numerusform>
        </translation>
    </message>
    <message>
        <source>result %1 differs from %2 (error %3, limit %4): at [%5] it is %6, and should be %7</source>
        <translation>결과 %1이(가) %2와(과) 다릅니다 (오차 %3, 한계 %4). [%5]의 값이 %6이지만 %7이어야 합니다</translation>
    </message>
    <message>
        <source>%1 (%L2 lost)</source>
        <translation>%1 (%L2개 유실)</translation>
    </message>
    <message numerus="yes">
        <source>%1 over %Ln run(s), one each %2 while timed</source>
        <translation>
            <numerusform>%Ln회 실행에서 %1, 시간 측정 중에는 %2마다 하나</numerusform>
        </translation>
    </message>
    <message>
        <source>; %L1 in maths calls of no known loop</source>
        <translation>; %L1개는 소속 루프를 알 수 없는 수학 함수 호출에서 수집</translation>
    </message>
    <message>
        <source>Other processes took %1 of its time. Run it again when they have finished.</source>
        <translation>다른 프로세스가 실행 시간의 %1을(를) 차지했습니다. 그 작업이 끝난 뒤 다시 실행하세요.</translation>
    </message>
    <message>
        <source>The hypervisor gave %1 of its time to other virtual machines. Run it again later.</source>
        <translation>하이퍼바이저가 실행 시간의 %1을(를) 다른 가상 머신에 주었습니다. 나중에 다시 실행하세요.</translation>
    </message>
    <message>
        <source>A CPU quota stopped it for %1 of its time. Use fewer threads, or raise the quota.</source>
        <translation>CPU 할당량 때문에 실행 시간의 %1 동안 멈췄습니다. 스레드를 줄이거나 할당량을 늘리세요.</translation>
    </message>
    <message>
        <source>This run is disturbed: the machine was too busy to trust its times. %1</source>
        <translation>이 실행은 방해를 받았습니다. 머신이 너무 바빠 시간을 믿을 수 없습니다. %1</translation>
    </message>
    <message>
        <source>No change is reported, because a busy machine disturbed both runs.</source>
        <translation>바쁜 머신이 두 실행을 모두 방해하여 변화를 보고하지 않습니다.</translation>
    </message>
    <message>
        <source>No change is reported, because a busy machine disturbed the earlier run.</source>
        <translation>바쁜 머신이 이전 실행을 방해하여 변화를 보고하지 않습니다.</translation>
    </message>
    <message>
        <source>No change is reported, because a busy machine disturbed the later run.</source>
        <translation>바쁜 머신이 나중 실행을 방해하여 변화를 보고하지 않습니다.</translation>
    </message>
    <message>
        <source>The range has no timed step and no sampled run, so no loop has a time in it.</source>
        <translation>이 범위에는 시간을 잰 스텝도 샘플링한 실행도 없어 어느 루프에도 시간이 없습니다.</translation>
    </message>
    <message numerus="yes">
        <source>Totals in the range, on all threads: %1 of measured time, with %Ln sample(s).</source>
        <translation>
            <numerusform>범위 안 모든 스레드의 합계: 측정 시간 %1, 샘플 %Ln개.</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 × %2</source>
        <translation>%1 × %2</translation>
    </message>
    <message>
        <source>a device that is not understood</source>
        <translation>이해하지 못하는 디바이스</translation>
    </message>
    <message>
        <source>no GPU</source>
        <translation>GPU 없음</translation>
    </message>
    <message>
        <source>These figures are of the %1 steps; the other phases are kept apart.</source>
        <translation>이 수치는 %1 스텝의 것이며, 다른 단계는 따로 다룹니다.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln request(s) in prefill</source>
        <translation>
            <numerusform>prefill 요청 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln request(s) in decode</source>
        <translation>
            <numerusform>decode 요청 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln token(s)</source>
        <translation>
            <numerusform>토큰 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>The phase is %1.</source>
        <translation>단계는 %1입니다.</translation>
    </message>
    <message>
        <source>The phase is %1, and the median step has %2.</source>
        <translation>단계는 %1이며, 중앙값 스텝에는 %2가 있습니다.</translation>
    </message>
    <message>
        <source>%1 of %2 ranks</source>
        <translation>랭크 %2개 중 %1개</translation>
    </message>
    <message numerus="yes">
        <source>%n rank(s)</source>
        <translation>
            <numerusform>랭크 %n개</numerusform>
        </translation>
    </message>
    <message>
        <source>no problems</source>
        <translation>문제 없음</translation>
    </message>
    <message numerus="yes">
        <source>%n kind(s) of problem</source>
        <translation>
            <numerusform>문제 %n종류</numerusform>
        </translation>
    </message>
    <message>
        <source>No whole step: times are of the recording, %1.</source>
        <translation>온전한 스텝이 없어 기록 전체(%1)의 시간을 표시합니다.</translation>
    </message>
    <message>
        <source>No whole step: times are of the range, %1.</source>
        <translation>온전한 스텝이 없어 시간은 구간 전체(%1)의 것입니다.</translation>
    </message>
    <message>
        <source>One step (%1) of %2.</source>
        <translation>스텝 1개(%1): %2.</translation>
    </message>
    <message>
        <source>%L1 steps (%2): median %3, p95 %4.</source>
        <translation>스텝 %L1개(%2): 중앙값 %3, p95 %4.</translation>
    </message>
    <message>
        <source>%1 That is over all ranks.</source>
        <translation>%1 모든 랭크를 대상으로 한 값입니다.</translation>
    </message>
    <message>
        <source>%1 Each lasts until its work on the device ends.</source>
        <translation>%1 각 스텝은 디바이스의 작업이 끝날 때까지입니다.</translation>
    </message>
    <message>
        <source>%1 warm-up</source>
        <translation>워밍업 %1개</translation>
    </message>
    <message>
        <source>%1 cut off</source>
        <translation>잘린 스텝 %1개</translation>
    </message>
    <message>
        <source>%1 whose work is not all recorded</source>
        <translation>작업이 일부만 기록된 %1개</translation>
    </message>
    <message>
        <source>%1 Left out: %2.</source>
        <translation>%1 제외: %2.</translation>
    </message>
    <message>
        <source>cut off</source>
        <translation>잘림</translation>
    </message>
    <message>
        <source>incomplete</source>
        <translation>불완전</translation>
    </message>
    <message>
        <source>warm-up</source>
        <translation>워밍업</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>단계</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>시작</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>제외</translation>
    </message>
    <message>
        <source>p50</source>
        <translation>p50</translation>
    </message>
    <message>
        <source>Side</source>
        <translation>위치</translation>
    </message>
    <message>
        <source>device</source>
        <translation>디바이스</translation>
    </message>
    <message>
        <source>host</source>
        <translation>호스트</translation>
    </message>
    <message>
        <source>Slices: %1</source>
        <translation>슬라이스: %1</translation>
    </message>
    <message>
        <source>Async slices, in no row: %1</source>
        <translation>어느 행에도 속하지 않는 비동기 슬라이스: %1</translation>
    </message>
    <message>
        <source>Rows without start times: %1</source>
        <translation>시작 시각이 없는 행: %1</translation>
    </message>
    <message>
        <source>Problem %1</source>
        <translation>문제 %1</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>예</translation>
    </message>
    <message>
        <source>no</source>
        <translation>아니요</translation>
    </message>
    <message>
        <source>the run timed out after %1 s while %2</source>
        <translation>%2에 실행 제한 시간(%1초)을 초과했습니다</translation>
    </message>
    <message>
        <source>the run timed out: it made no progress for %1 s while %2</source>
        <translation>%2에 %1초 동안 진행이 없어 실행 제한 시간을 초과했습니다</translation>
    </message>
    <message>
        <source>. It may be an endless loop; if it only needs longer, raise the time limit (--timeout)</source>
        <translation>. 무한 루프일 수 있습니다. 시간이 더 필요할 뿐이라면 제한 시간(--timeout)을 늘리십시오</translation>
    </message>
    <message>
        <source>. Raise the time limit (--timeout)</source>
        <translation>. 제한 시간(--timeout)을 늘리십시오</translation>
    </message>
    <message>
        <source>the run crashed while %1: it ended with status %2</source>
        <translation>%1에 실행이 비정상 종료되었습니다: 종료 상태 %2</translation>
    </message>
    <message>
        <source>it was killed, as happens when memory runs out</source>
        <translation>강제 종료되었습니다(메모리 부족일 수 있음)</translation>
    </message>
    <message>
        <source>the run crashed while %1: %2</source>
        <translation>%1에 실행이 비정상 종료되었습니다: %2</translation>
    </message>
    <message>
        <source>the run could not start: %1</source>
        <translation>실행을 시작할 수 없습니다: %1</translation>
    </message>
    <message>
        <source>blocker</source>
        <translation>실행 불가</translation>
    </message>
    <message>
        <source>Prints the program as TVMScript, in its own dialect.</source>
        <translation>프로그램을 원래 dialect의 TVMScript로 출력합니다.</translation>
    </message>
    <message>
        <source>Lays a profile from ONNX Runtime over a model.</source>
        <translation>ONNX Runtime의 프로파일을 모델 위에 겹쳐 보여 줍니다.</translation>
    </message>
    <message>
        <source>Compiles each kernel for a GPU, which need not be here.</source>
        <translation>각 커널을 GPU용으로 컴파일합니다. 이 머신에 GPU가 없어도 됩니다.</translation>
    </message>
    <message>
        <source>With --cuda, gives a symbolic size its value. May be repeated.</source>
        <translation>--cuda 사용 시 심볼릭 크기의 값을 지정합니다. 여러 번 지정할 수 있습니다.</translation>
    </message>
    <message>
        <source>A TVMScript file, an ONNX model or a saved run.</source>
        <translation>TVMScript 파일, ONNX 모델 또는 저장된 실행입니다.</translation>
    </message>
    <message>
        <source>Available</source>
        <translation>사용 가능</translation>
    </message>
    <message>
        <source>Permutation</source>
        <translation>레이아웃 변환</translation>
    </message>
    <message>
        <source>Dynamic shapes</source>
        <translation>동적 shape</translation>
    </message>
    <message>
        <source>Float16</source>
        <translation>Float16</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>이유</translation>
    </message>
    <message>
        <source>Of the window: en (the default), zh_CN or ko.</source>
        <translation>창의 언어입니다: en(기본값), zh_CN 또는 ko.</translation>
    </message>
    <message>
        <source>The PNG file to write.</source>
        <translation>저장할 PNG 파일입니다.</translation>
    </message>
    <message>
        <source>A program, a saved run, or traces.</source>
        <translation>프로그램, 저장된 실행 또는 트레이스입니다.</translation>
    </message>
    <message>
        <source>The folder for what the script writes.</source>
        <translation>스크립트의 출력을 저장할 폴더입니다.</translation>
    </message>
    <message>
        <source>A JSON object with a list of steps.</source>
        <translation>단계 목록이 든 JSON 객체입니다.</translation>
    </message>
    <message>
        <source>The device&apos;s peak in TFLOP/s, for every precision.</source>
        <translation>장치의 최대 성능(TFLOP/s)이며 모든 정밀도에 적용됩니다.</translation>
    </message>
    <message>
        <source>The peak of the device&apos;s memory in GB/s.</source>
        <translation>장치 메모리의 최대 대역폭(GB/s)입니다.</translation>
    </message>
    <message>
        <source>Multiplies the time of the slices whose names match, and of the work that they launch. 0.5 halves it, and 0 removes them. May be repeated.</source>
        <translation>이름이 일치하는 슬라이스와 그것이 런치한 작업의 시간에 배수를 곱합니다. 0.5는 절반, 0은 제거입니다. 여러 번 지정할 수 있습니다.</translation>
    </message>
    <message>
        <source>The same for a class of kernels, such as gemm.</source>
        <translation>gemm 같은 커널 분류에 똑같이 적용합니다.</translation>
    </message>
    <message>
        <source>The same for the modules with this path, name or class.</source>
        <translation>이 경로, 이름 또는 클래스의 모듈에 똑같이 적용합니다.</translation>
    </message>
    <message>
        <source>Launches take no time on the host, as in a CUDA graph.</source>
        <translation>CUDA 그래프처럼 런치가 호스트에서 시간을 쓰지 않습니다.</translation>
    </message>
    <message>
        <source>Nothing waits for communication.</source>
        <translation>아무것도 통신을 기다리지 않습니다.</translation>
    </message>
    <message>
        <source>Puts backward work under the module that caused it.</source>
        <translation>역전파 작업을 그 원인이 된 모듈 아래에 둡니다.</translation>
    </message>
    <message>
        <source>Hides the modules that have less. Default: 1. JSON has them all.</source>
        <translation>비율이 이보다 작은 모듈을 숨깁니다. 기본값: 1. JSON에는 모두 들어 있습니다.</translation>
    </message>
    <message>
        <source>Gives the time by class, and how near each operator is to the peak.</source>
        <translation>분류별 시간과 각 연산자가 최대 성능에 얼마나 가까운지 보여 줍니다.</translation>
    </message>
    <message>
        <source>Gives the forward and backward time of each module.</source>
        <translation>각 모듈의 순전파와 역전파 시간을 보여 줍니다.</translation>
    </message>
    <message>
        <source>Predicts a step&apos;s time with some work made faster or removed.</source>
        <translation>일부 작업을 빠르게 하거나 없앴을 때의 스텝 시간을 예측합니다.</translation>
    </message>
    <message>
        <source>compute</source>
        <translation>연산</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>메모리</translation>
    </message>
    <message>
        <source>above the roof</source>
        <translation>상한 초과</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>추정치</translation>
    </message>
    <message>
        <source>at most</source>
        <translation>최댓값</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>분류</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>분류</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>연산자</translation>
    </message>
    <message>
        <source>Could save</source>
        <translation>절약 가능</translation>
    </message>
    <message>
        <source>Of peak</source>
        <translation>최대 대비</translation>
    </message>
    <message>
        <source>Bound</source>
        <translation>병목</translation>
    </message>
    <message>
        <source>FLOP rate</source>
        <translation>FLOP 속도</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>정밀도</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>비고</translation>
    </message>
    <message>
        <source>Without an operator</source>
        <translation>연산자 없음</translation>
    </message>
    <message>
        <source>Work without an operator</source>
        <translation>연산자가 없는 작업</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>그래프</translation>
    </message>
    <message>
        <source>By phase</source>
        <translation>단계별</translation>
    </message>
    <message>
        <source>other</source>
        <translation>기타</translation>
    </message>
    <message>
        <source>By step</source>
        <translation>스텝별</translation>
    </message>
    <message>
        <source>≥ %1</source>
        <translation>≥ %1</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1(%2)</translation>
    </message>
    <message>
        <source>Peaks, with those that you gave: %1.</source>
        <translation>직접 지정한 값을 포함한 최대 성능: %1.</translation>
    </message>
    <message>
        <source>Peaks of the %1: %2.</source>
        <translation>%1의 최대 성능: %2.</translation>
    </message>
    <message>
        <source>There is no GPU work, so the times are the host&apos;s, and the peaks are not known.</source>
        <translation>GPU 작업이 없으므로 시간은 호스트의 것이며 최대 성능은 알 수 없습니다.</translation>
    </message>
    <message>
        <source>The trace does not name its device.</source>
        <translation>트레이스에 장치 이름이 없습니다.</translation>
    </message>
    <message>
        <source>The peaks of the %1 are not known.</source>
        <translation>%1의 최대 성능을 알 수 없습니다.</translation>
    </message>
    <message>
        <source>For shares of the peak, give your own peaks (in the window&apos;s two fields, or with --peak-tflops and --peak-gbps).</source>
        <translation>최대 대비 비율을 얻으려면 최대 성능을 직접 지정하세요(창의 두 입력란, 또는 --peak-tflops와 --peak-gbps).</translation>
    </message>
    <message>
        <source>A step has %1 of model work, in operators that take %2 of all work&apos;s time.</source>
        <translation>스텝 하나의 모델 연산량은 %1이며, 해당 연산자는 전체 작업 시간의 %2를 차지합니다.</translation>
    </message>
    <message>
        <source>The recording has %1 of model work, in operators that take %2 of all work&apos;s time.</source>
        <translation>기록 전체의 모델 연산량은 %1이며, 해당 연산자는 전체 작업 시간의 %2를 차지합니다.</translation>
    </message>
    <message>
        <source>Model FLOPs utilisation: at least %1.</source>
        <translation>모델 FLOPs 활용률: 최소 %1.</translation>
    </message>
    <message>
        <source>Model FLOPs utilisation: %1.</source>
        <translation>모델 FLOPs 활용률: %1.</translation>
    </message>
    <message>
        <source>The table of operators covers %1 of the time, %2 of %3.</source>
        <translation>연산자 표는 시간의 %1, 즉 %3 중 %2를 다룹니다.</translation>
    </message>
    <message>
        <source>%1 has no recorded launch, as when it was queued before the recording.</source>
        <translation>%1는 기록 전에 큐에 들어간 경우처럼 런치 기록이 없습니다.</translation>
    </message>
    <message>
        <source>Some GEMMs, attention or convolutions have no rates. Their inputs do not settle their cost, or the recording lacks their types and settings, which PyTorch has from 2.1 on.</source>
        <translation>일부 GEMM, 어텐션 또는 합성곱에는 속도가 없습니다. 입력만으로 비용이 정해지지 않거나, PyTorch 2.1부터 기록되는 타입과 설정이 없습니다.</translation>
    </message>
    <message>
        <source>A row above the roof gets no share. Its data were in the cache, or it did less than its shapes suggest, or the peak is too low.</source>
        <translation>상한을 넘는 행에는 비율이 없습니다. 데이터가 캐시에 있었거나, 형상이 뜻하는 것보다 적게 일했거나, 최대 성능 값이 너무 낮습니다.</translation>
    </message>
    <message>
        <source>Paged attention is counted as if every layer read the whole context. With sliding windows or a shared prefix, its rates are lower than shown.</source>
        <translation>페이지드 어텐션은 모든 레이어가 컨텍스트 전체를 읽는다고 보고 계산합니다. 슬라이딩 윈도나 공유 접두사가 있으면 실제 속도는 더 낮습니다.</translation>
    </message>
    <message>
        <source>GEMM</source>
        <translation>GEMM</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>어텐션</translation>
    </message>
    <message>
        <source>Convolution</source>
        <translation>합성곱</translation>
    </message>
    <message>
        <source>Normalisation</source>
        <translation>정규화</translation>
    </message>
    <message>
        <source>Element-wise</source>
        <translation>원소별</translation>
    </message>
    <message>
        <source>Reduction</source>
        <translation>리덕션</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>기타</translation>
    </message>
    <message>
        <source>There are no kernels or operators to measure.</source>
        <translation>측정할 커널이나 연산자가 없습니다.</translation>
    </message>
    <message>
        <source>By itself that would gain next to nothing, because something else sets the pace.</source>
        <translation>다른 요인이 속도를 결정하므로, 그것만으로는 얻는 것이 거의 없습니다.</translation>
    </message>
    <message>
        <source>That could gain up to %1.</source>
        <translation>이로써 최대 %1를 줄일 수 있습니다.</translation>
    </message>
    <message>
        <source>That could gain up to %1, before something else sets the pace.</source>
        <translation>이로써 최대 %1를 줄일 수 있으며, 그다음에는 다른 것이 병목이 됩니다.</translation>
    </message>
    <message>
        <source>Recording Python stacks slows the host, so the gain may be larger without them.</source>
        <translation>Python 스택을 기록하면 호스트가 느려지므로, 기록하지 않을 때는 이득이 더 클 수 있습니다.</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>이득</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>모듈</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>순전파</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>역전파</translation>
    </message>
    <message>
        <source>Of that, recomputed</source>
        <translation>그중 재계산</translation>
    </message>
    <message>
        <source>outside modules (loss, optimizer)</source>
        <translation>모듈 밖(손실, 옵티마이저)</translation>
    </message>
    <message>
        <source>backward of other operators</source>
        <translation>다른 연산자의 역전파</translation>
    </message>
    <message>
        <source>accumulating gradients</source>
        <translation>그래디언트 누적</translation>
    </message>
    <message>
        <source>communication</source>
        <translation>통신</translation>
    </message>
    <message>
        <source>replayed from a graph</source>
        <translation>그래프에서 리플레이됨</translation>
    </message>
    <message>
        <source>its launch is not recorded</source>
        <translation>런치가 기록되지 않음</translation>
    </message>
    <message>
        <source>Without a module</source>
        <translation>모듈 없음</translation>
    </message>
    <message>
        <source>recomputed in backward</source>
        <translation>역전파 중 재계산</translation>
    </message>
    <message>
        <source>Modules have %1 of the host&apos;s %2. Times are totals over all steps.</source>
        <translation>호스트의 %2 중 %1가 모듈의 시간입니다. 시간은 모든 스텝의 합계입니다.</translation>
    </message>
    <message>
        <source>Modules launched %1 of the device&apos;s %2. Times are totals over all steps.</source>
        <translation>장치의 %2 중 %1를 모듈이 런치했습니다. 시간은 모든 스텝의 합계입니다.</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>필드</translation>
    </message>
    <message>
        <source>Captured as</source>
        <translation>캡처된 호출</translation>
    </message>
    <message>
        <source>Forward operator</source>
        <translation>순전파 연산자</translation>
    </message>
    <message>
        <source>Your code</source>
        <translation>사용자 코드</translation>
    </message>
    <message>
        <source>Library code</source>
        <translation>라이브러리 코드</translation>
    </message>
    <message>
        <source>Ranks by steps</source>
        <translation>랭크별 스텝</translation>
    </message>
    <message>
        <source>Own delay</source>
        <translation>자체 지연</translation>
    </message>
    <message>
        <source>Step time</source>
        <translation>스텝 시간</translation>
    </message>
    <message>
        <source>To give replayed kernels their operators, shapes and modules, record the capture of their graphs too, and open both traces together.</source>
        <translation>리플레이된 커널의 연산자, 형상, 모듈을 보려면 그래프 캡처도 기록하고 두 트레이스를 함께 여세요.</translation>
    </message>
    <message>
        <source>No capture has the kernels and the batch size of some replays.</source>
        <translation>일부 리플레이와 커널 및 배치 크기가 맞는 캡처가 없습니다.</translation>
    </message>
    <message>
        <source>No modules. Record with with_stack=True.</source>
        <translation>모듈이 없습니다. with_stack=True로 기록하세요.</translation>
    </message>
    <message>
        <source>No modules. PyTorch&apos;s profiler records them with with_stack=True.</source>
        <translation>모듈이 없습니다. PyTorch 프로파일러는 with_stack=True일 때 모듈을 기록합니다.</translation>
    </message>
    <message>
        <source>Give the DataLoader more workers (num_workers), prefetch, or make each sample cheaper to load.</source>
        <translation>DataLoader의 워커(num_workers)를 늘리거나, 프리페치하거나, 샘플 하나의 로딩 비용을 줄이세요.</translation>
    </message>
    <message>
        <source>Make the copy of %1 from pinned memory, with non_blocking=True.</source>
        <translation>%1의 복사를 고정 메모리에서 non_blocking=True로 하세요.</translation>
    </message>
    <message>
        <source>Record with with_stack=True to see which function calls it.</source>
        <translation>어느 함수가 호출하는지 보려면 with_stack=True로 기록하세요.</translation>
    </message>
    <message>
        <source>Use a fused optimizer (fused=True), which launches a few kernels for all parameters.</source>
        <translation>모든 매개변수를 커널 몇 개로 처리하는 융합 옵티마이저(fused=True)를 쓰세요.</translation>
    </message>
    <message>
        <source>Check its efficiency. If it is far from the peak, try larger or better aligned shapes. If it is near the peak, only a lower precision helps.</source>
        <translation>효율을 확인하세요. 최대 성능과 멀면 더 크거나 정렬이 잘 된 형상을 시도하세요. 가깝다면 정밀도를 낮추는 것만 도움이 됩니다.</translation>
    </message>
    <message>
        <source>Check its efficiency, and try another attention backend or a lower precision.</source>
        <translation>효율을 확인하고, 다른 어텐션 백엔드나 더 낮은 정밀도를 시도하세요.</translation>
    </message>
    <message>
        <source>Check its efficiency, and try the channels_last layout, cudnn.benchmark or a lower precision.</source>
        <translation>효율을 확인하고, channels_last 레이아웃, cudnn.benchmark 또는 더 낮은 정밀도를 시도하세요.</translation>
    </message>
    <message>
        <source>It only moves data, so avoid the change of layout or type that needs it.</source>
        <translation>데이터를 옮기기만 하므로, 이를 필요로 하는 레이아웃이나 타입 변환을 피하세요.</translation>
    </message>
    <message>
        <source>Batches</source>
        <translation>배치</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>요청 수</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>토큰 수</translation>
    </message>
    <message>
        <source>Per token</source>
        <translation>토큰당</translation>
    </message>
    <message>
        <source>Tokens a second</source>
        <translation>초당 토큰 수</translation>
    </message>
    <message>
        <source>An average step takes %1. Replayed unchanged, it takes %2 (error: %3).</source>
        <translation>평균 스텝은 %1 걸립니다. 그대로 리플레이하면 %2 걸립니다(오차: %3).</translation>
    </message>
    <message>
        <source>The recording takes %1. Replayed unchanged, it takes %2 (error: %3).</source>
        <translation>기록 전체는 %1 걸립니다. 그대로 리플레이하면 %2 걸립니다(오차: %3).</translation>
    </message>
    <message>
        <source>There is no prediction. Much of the device&apos;s work has no recorded launch, so the trace does not say how the host and the device wait for each other.</source>
        <translation>예측할 수 없습니다. 장치 작업의 상당 부분에 런치 기록이 없어, 호스트와 장치가 서로 어떻게 기다리는지 알 수 없습니다.</translation>
    </message>
    <message>
        <source>There is no prediction. Most of that time is on other threads than the one that runs the steps, and the trace does not say who waits for them.</source>
        <translation>예측할 수 없습니다. 그 시간의 대부분은 스텝을 실행하지 않는 스레드에 있으며, 누가 그 스레드를 기다리는지 트레이스에 없습니다.</translation>
    </message>
    <message>
        <source>Predicted: %1, a change of %2 (%3).</source>
        <translation>예측: %1, 변화 %2(%3).</translation>
    </message>
    <message>
        <source>%1 of this is waiting whose cause the trace does not give. The replay keeps those waits as they are.</source>
        <translation>이 중 %1는 트레이스에 원인이 없는 대기입니다. 리플레이는 이 대기를 그대로 둡니다.</translation>
    </message>
    <message>
        <source>Collectives keep their recorded times, including any wait for ranks that are not loaded.</source>
        <translation>집합 통신은 불러오지 않은 랭크를 기다린 시간을 포함해 기록된 시간을 유지합니다.</translation>
    </message>
    <message>
        <source>Recording Python stacks slows the host, so it limits this prediction more than it would limit the program.</source>
        <translation>Python 스택을 기록하면 호스트가 느려지므로, 호스트가 실제 프로그램보다 이 예측을 더 많이 제한합니다.</translation>
    </message>
    <message>
        <source>The prediction leaves out %1 on other threads, since the trace does not say who waits for them.</source>
        <translation>누가 기다리는지 트레이스에 없으므로, 다른 스레드의 %1는 예측에서 뺐습니다.</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>변경 사항</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>슬라이스 수</translation>
    </message>
    <message>
        <source>Their time in a step</source>
        <translation>스텝당 시간</translation>
    </message>
    <message>
        <source>Their time</source>
        <translation>해당 시간</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>측정</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>예측</translation>
    </message>
    <message>
        <source>no launch overhead</source>
        <translation>런치 오버헤드 없음</translation>
    </message>
    <message>
        <source>communication fully hidden</source>
        <translation>통신을 완전히 숨김</translation>
    </message>
    <message>
        <source>without %1</source>
        <translation>%1 제거</translation>
    </message>
    <message>
        <source>Part of training</source>
        <translation>학습 단계</translation>
    </message>
    <message>
        <source>That is more than the peak allows, so the peak or the count is wrong.</source>
        <translation>이는 최대 성능으로 가능한 양보다 많으므로, 최대 성능 값이나 계산이 틀렸습니다.</translation>
    </message>
    <message>
        <source>Another %1 is in GEMMs, attention or convolutions whose FLOPs or peak are not known.</source>
        <translation>그 밖에 %1는 FLOPs나 최대 성능을 알 수 없는 GEMM, 어텐션 또는 합성곱입니다.</translation>
    </message>
    <message>
        <source>No kernel or operator starts in the range.</source>
        <translation>이 범위에서 시작하는 커널이나 연산자가 없습니다.</translation>
    </message>
    <message>
        <source>Some replays are not joined, because several captures with different shapes fit them, or because the trace does not tell their parallel branches apart. Try only the capture of the batch size that was replayed.</source>
        <translation>형상이 다른 여러 캡처가 들어맞거나 병렬 분기를 구별할 수 없어 일부 리플레이는 연결하지 않았습니다. 리플레이된 배치 크기의 캡처만 열어 보세요.</translation>
    </message>
    <message>
        <source>Write results where they are needed, so that less is copied or filled.</source>
        <translation>결과를 필요한 곳에 바로 써서 복사나 채우기를 줄이세요.</translation>
    </message>
    <message>
        <source>The trace does not say which streams wait for which, so that is inferred from the order and the times of their work.</source>
        <translation>어느 스트림이 어느 스트림을 기다리는지 트레이스에 없어, 작업의 순서와 시간으로 추정했습니다.</translation>
    </message>
    <message>
        <source>the processor time grew by %1, which is over the limit</source>
        <translation>프로세서 시간이 %1 늘어 한도를 넘었습니다</translation>
    </message>
    <message>
        <source>Counts only a recording&apos;s samples under the operators that match.</source>
        <translation>기록에서 일치하는 연산자 아래의 샘플만 셉니다.</translation>
    </message>
    <message>
        <source>Saves a perf.data as a recording, which opens without its binaries.</source>
        <translation>perf.data를 바이너리 없이도 열리는 기록으로 저장합니다.</translation>
    </message>
    <message>
        <source>A saved run, a recording or a perf.data.</source>
        <translation>저장된 실행, 기록 또는 perf.data.</translation>
    </message>
    <message>
        <source>The file in which to save the recording.</source>
        <translation>기록을 저장할 파일.</translation>
    </message>
    <message>
        <source>Joins the trace that the command writes to this file or folder.</source>
        <translation>명령이 이 파일이나 폴더에 쓰는 트레이스를 결합합니다.</translation>
    </message>
    <message>
        <source>Samples a running process until it ends, the command ends, or Ctrl+C.</source>
        <translation>실행 중인 프로세스를 그 프로세스나 명령이 끝나거나 Ctrl+C를 누를 때까지 샘플링합니다.</translation>
    </message>
    <message>
        <source>Samples for each second that a thread runs. Default: %1.</source>
        <translation>스레드가 실행되는 1초당 샘플 수. 기본값: %1.</translation>
    </message>
    <message>
        <source>Default: auto, which uses the timer where perf events are denied.</source>
        <translation>기본값: auto. perf 이벤트가 거부되면 타이머를 사용합니다.</translation>
    </message>
    <message>
        <source>The program, with its arguments.</source>
        <translation>프로그램과 그 인수.</translation>
    </message>
    <message>
        <source>recording; press Ctrl+C to stop</source>
        <translation>기록 중입니다. 멈추려면 Ctrl+C를 누르세요</translation>
    </message>
    <message>
        <source>Leaves the text of source files out of the recording.</source>
        <translation>기록에서 소스 파일의 텍스트를 뺍니다.</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>%1을(를) 저장했습니다.</translation>
    </message>
    <message>
        <source>Divides the time of a recording&apos;s trace, and not its samples.</source>
        <translation>기록의 샘플 대신 트레이스의 시간을 나눕니다.</translation>
    </message>
    <message>
        <source>Samples any program, and saves its functions and loops.</source>
        <translation>임의의 프로그램을 샘플링하고 함수와 루프를 저장합니다.</translation>
    </message>
    <message>
        <source>Prints the loops of a saved run, a recording or a perf.data.</source>
        <translation>저장된 실행, 기록 또는 perf.data의 루프를 출력합니다.</translation>
    </message>
    <message>
        <source>Processor time under</source>
        <translation>프로세서 시간의 위치</translation>
    </message>
    <message>
        <source>%1 bit</source>
        <translation>%1비트</translation>
    </message>
    <message>
        <source>only after</source>
        <translation>이후에만 있음</translation>
    </message>
    <message>
        <source>only before</source>
        <translation>이전에만 있음</translation>
    </message>
    <message>
        <source>outside its loops</source>
        <translation>루프 바깥</translation>
    </message>
    <message>
        <source>Processor time: %1.</source>
        <translation>프로세서 시간: %1.</translation>
    </message>
    <message>
        <source>These are totals of one run each, so both must have done the same work. Drift of 10% between runs is assumed.</source>
        <translation>각각 한 번 실행한 합계이므로 둘은 같은 작업을 했어야 합니다. 실행 사이에 10%의 변동을 가정합니다.</translation>
    </message>
    <message>
        <source>The samplers differ, and may not count the kernel&apos;s time alike.</source>
        <translation>샘플러가 달라서 커널 시간을 다르게 셀 수 있습니다.</translation>
    </message>
    <message>
        <source>The processors differ.</source>
        <translation>프로세서가 다릅니다.</translation>
    </message>
    <message>
        <source>Self time of loops</source>
        <translation>루프의 자체 시간</translation>
    </message>
    <message>
        <source>There are no samples, although the program ran. The timer cannot be loaded into one that is linked statically or is setuid.</source>
        <translation>프로그램은 실행되었지만 샘플이 없습니다. 정적으로 링크되었거나 setuid인 프로그램에는 타이머를 로드할 수 없습니다.</translation>
    </message>
    <message>
        <source>There are no samples: the program ended at once, or only waited.</source>
        <translation>샘플이 없습니다. 프로그램이 곧바로 끝났거나 기다리기만 했습니다.</translation>
    </message>
    <message>
        <source>%1 in %2, for %3 of processor time over %4.</source>
        <translation>%2에서 %1, %4 동안 프로세서 시간 %3.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln sample(s)</source>
        <translation>
            <numerusform>샘플 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln thread(s)</source>
        <translation>
            <numerusform>스레드 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>Recorded by perf.</source>
        <translation>perf로 기록했습니다.</translation>
    </message>
    <message>
        <source>Sampled with perf events.</source>
        <translation>perf 이벤트로 샘플링했습니다.</translation>
    </message>
    <message>
        <source>Sampled with a preloaded timer, which takes fewer samples than perf events: %1.</source>
        <translation>perf 이벤트보다 샘플이 적은, 미리 로드한 타이머로 샘플링했습니다: %1.</translation>
    </message>
    <message>
        <source>It holds the command line, paths, the machine code of %1 and the text of %2.</source>
        <translation>명령줄, 경로, %1의 기계어, %2의 텍스트가 들어 있습니다.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln function(s)</source>
        <translation>
            <numerusform>함수 %Ln개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln source file(s)</source>
        <translation>
            <numerusform>소스 파일 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>Command</source>
        <translation>명령</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>내용</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>폴더</translation>
    </message>
    <message>
        <source>Ended with</source>
        <translation>종료 원인</translation>
    </message>
    <message>
        <source>In the kernel</source>
        <translation>커널에서</translation>
    </message>
    <message>
        <source>Trace&apos;s clock</source>
        <translation>트레이스의 시계</translation>
    </message>
    <message>
        <source>fitted to the samples, to within %1</source>
        <translation>샘플에 맞춤, 오차 %1 이내</translation>
    </message>
    <message>
        <source>The command ended with %1. The samples up to then are kept.</source>
        <translation>명령이 %1(으)로 끝났습니다. 그때까지의 샘플은 보존됩니다.</translation>
    </message>
    <message>
        <source>With so few samples, shares are rough. Record for longer, or raise --rate.</source>
        <translation>샘플이 적어 비율이 대략적입니다. 더 오래 기록하거나 --rate를 높이세요.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln sample(s) or mapping(s) were lost, because they came faster than they were read.</source>
        <translation>
            <numerusform>읽는 속도보다 빨리 들어와 샘플 또는 매핑 %Ln개를 잃었습니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 of the processor time was in the kernel, as for page faults. It is charged to the code that entered the kernel.</source>
        <translation>프로세서 시간의 %1은(는) 페이지 폴트 등으로 커널에서 쓰였으며, 커널에 진입한 코드에 계산됩니다.</translation>
    </message>
    <message>
        <source>%1 of the processor time was in the kernel, as for page faults. It is not sampled, and is in no share.</source>
        <translation>프로세서 시간의 %1은(는) 페이지 폴트 등으로 커널에서 쓰였으며, 샘플링되지 않아 어떤 비율에도 들어가지 않습니다.</translation>
    </message>
    <message>
        <source>The trace&apos;s clock is known only to within %1, so an operator that is not much longer may have its neighbours&apos; samples. Record more runs.</source>
        <translation>트레이스의 시계를 %1 이내로만 알 수 있어, 그보다 별로 길지 않은 연산자에는 이웃의 샘플이 섞일 수 있습니다. 더 많은 실행을 기록하세요.</translation>
    </message>
    <message>
        <source>%1 of the stacks do not reach the start of their thread, so the totals of outer callers are lower bounds.</source>
        <translation>스택의 %1이(가) 스레드 시작점에 닿지 않으므로 바깥쪽 호출자의 합계는 하한입니다.</translation>
    </message>
    <message numerus="yes">
        <source>Under %Ln call(s) of %1</source>
        <translation>
            <numerusform>%1 호출 %Ln회 아래</numerusform>
        </translation>
    </message>
    <message>
        <source>In the range</source>
        <translation>범위 안</translation>
    </message>
    <message>
        <source>in the range</source>
        <translation>범위 안</translation>
    </message>
    <message numerus="yes">
        <source>%1: %Ln sample(s), for %2 of processor time on all threads.</source>
        <translation>
            <numerusform>%1: 샘플 %Ln개, 모든 스레드의 프로세서 시간 %2.</numerusform>
        </translation>
    </message>
    <message>
        <source>No function has a hundredth of the samples.</source>
        <translation>샘플의 100분의 1을 차지하는 함수가 없습니다.</translation>
    </message>
    <message>
        <source>charged to the loops that call it</source>
        <translation>호출한 루프에 계산됨</translation>
    </message>
    <message>
        <source>waiting</source>
        <comment>of a loop that spins</comment>
        <translation>대기</translation>
    </message>
    <message numerus="yes">
        <source>%n version(s)</source>
        <translation>
            <numerusform>버전 %n개</numerusform>
        </translation>
    </message>
    <message>
        <source>calls %1</source>
        <translation>%1 호출</translation>
    </message>
    <message>
        <source>Native code under the operators</source>
        <translation>연산자 아래의 네이티브 코드</translation>
    </message>
    <message>
        <source>Operator and function</source>
        <translation>연산자와 함수</translation>
    </message>
    <message>
        <source>waiting for other threads</source>
        <translation>다른 스레드를 기다림</translation>
    </message>
    <message>
        <source>Native code, summed over these steps and all threads</source>
        <translation>네이티브 코드(이 스텝들과 모든 스레드의 합계)</translation>
    </message>
    <message>
        <source>Native code, summed over all threads</source>
        <translation>네이티브 코드(모든 스레드의 합계)</translation>
    </message>
    <message>
        <source>No trace is joined. Record with --trace to see the code under each operator.</source>
        <translation>결합된 트레이스가 없습니다. 각 연산자 아래의 코드를 보려면 --trace로 기록하세요.</translation>
    </message>
    <message>
        <source>%1 of it ran under operators.</source>
        <translation>그중 %1이(가) 연산자 아래에서 실행되었습니다.</translation>
    </message>
    <message>
        <source>%1 of the processor time has no samples. Threads and processes that end before their first sample are missed, so their code has too small a share.</source>
        <translation>프로세서 시간의 %1에는 샘플이 없습니다. 첫 샘플 전에 끝나는 스레드와 프로세스는 놓치므로 그 코드의 비율이 실제보다 작습니다.</translation>
    </message>
    <message>
        <source>%1 of the samples ran on other threads during operators, but do not look like work for them, and are under none.</source>
        <translation>샘플의 %1은(는) 연산자 실행 중 다른 스레드에서 나왔지만 그 연산자의 작업으로 보이지 않아 어디에도 속하지 않습니다.</translation>
    </message>
    <message>
        <source>also in its caller&apos;s time</source>
        <translation>호출자의 시간에도 포함됨</translation>
    </message>
    <message>
        <source>Only the shares of loops are compared, since the two may have done different amounts of work. One was stopped or attached to, or they differ in how they ended or in their number of steps.</source>
        <translation>둘의 작업량이 다를 수 있어 루프의 비율만 비교합니다. 하나가 중지되었거나 실행 중에 연결되었거나, 종료 방식 또는 스텝 수가 다릅니다.</translation>
    </message>
    <message>
        <source>Gives a constant of the script another value. With several values, it times each. May be repeated.</source>
        <translation>스크립트의 상수에 다른 값을 줍니다. 값이 여러 개면 각각 측정합니다. 반복할 수 있습니다.</translation>
    </message>
    <message>
        <source>%1 after %2 candidates. Ctrl+C stops and keeps the best.</source>
        <translation>후보 %2개 후 %1. Ctrl+C를 누르면 멈추고 최선을 유지합니다.</translation>
    </message>
    <message>
        <source>How long to search. Default: 30.</source>
        <translation>탐색할 시간입니다. 기본값: 30.</translation>
    </message>
    <message>
        <source>Keeps the scalar maths functions, and their exact results.</source>
        <translation>스칼라 수학 함수와 그 정확한 결과를 유지합니다.</translation>
    </message>
    <message>
        <source>Writes the whole program, with the best schedule.</source>
        <translation>가장 좋은 스케줄을 적용한 프로그램 전체를 씁니다.</translation>
    </message>
    <message>
        <source>A TVMScript file.</source>
        <translation>TVMScript 파일입니다.</translation>
    </message>
    <message>
        <source>Applies steps such as split and reorder to a kernel&apos;s loops.</source>
        <translation>커널의 루프에 split, reorder 같은 단계를 적용합니다.</translation>
    </message>
    <message>
        <source>Searches for the fastest schedule of a kernel.</source>
        <translation>커널의 가장 빠른 스케줄을 찾습니다.</translation>
    </message>
    <message>
        <source>Saves one kernel of a model as a script of its own.</source>
        <translation>모델의 커널 하나를 독립된 스크립트로 저장합니다.</translation>
    </message>
    <message>
        <source>trying schedules of %1, candidate %2</source>
        <translation>%1의 스케줄 시도 중, 후보 %2</translation>
    </message>
    <message>
        <source>read and written</source>
        <translation>읽기 및 쓰기</translation>
    </message>
    <message>
        <source>written</source>
        <translation>쓰기</translation>
    </message>
    <message>
        <source>read</source>
        <translation>읽기</translation>
    </message>
    <message>
        <source>%1, with no fixed stride</source>
        <translation>%1, 스트라이드가 일정하지 않음</translation>
    </message>
    <message>
        <source>%1, the same in every iteration</source>
        <translation>%1, 모든 반복에서 동일</translation>
    </message>
    <message>
        <source>%1, with a stride of %2%3</source>
        <translation>%1, 스트라이드 %2%3</translation>
    </message>
    <message>
        <source>Cycles</source>
        <translation>사이클</translation>
    </message>
    <message>
        <source>%1 for each iteration, at %2 GHz</source>
        <translation>반복당 %1, %2 GHz 기준</translation>
    </message>
    <message>
        <source>%1 cycles by LLVM MCA, set by %2</source>
        <translation>LLVM MCA 기준 %1 사이클, 결정 요인: %2</translation>
    </message>
    <message>
        <source>Lower bound</source>
        <translation>하한</translation>
    </message>
    <message>
        <source>set by %1; how many iterations one trip does is not known</source>
        <translation>결정 요인: %1. 기계어 루프 한 바퀴가 반복 몇 번인지는 알 수 없음</translation>
    </message>
    <message>
        <source>Working set</source>
        <translation>작업 집합</translation>
    </message>
    <message>
        <source>%1, more than the last cache&apos;s %2</source>
        <translation>%1, 마지막 캐시의 %2보다 큼</translation>
    </message>
    <message>
        <source>%1, which fits the L%2 cache of %3</source>
        <translation>%1, %3인 L%2 캐시에 들어감</translation>
    </message>
    <message>
        <source>Not vectorised</source>
        <translation>벡터화되지 않음</translation>
    </message>
    <message>
        <source>may save about %1% of the time</source>
        <translation>시간을 약 %1% 줄일 수 있음</translation>
    </message>
    <message>
        <source>Hot loop</source>
        <translation>핫 루프</translation>
    </message>
    <message>
        <source>Steps:</source>
        <translation>단계:</translation>
    </message>
    <message>
        <source>Note: %1.</source>
        <translation>참고: %1.</translation>
    </message>
    <message>
        <source>%1 takes %2, and no schedule was faster.</source>
        <translation>%1의 시간은 %2이며, 더 빠른 스케줄은 없었습니다.</translation>
    </message>
    <message>
        <source>%1 went from %2 to %3, which is %4 times as fast.</source>
        <translation>%1의 시간이 %2에서 %3(으)로 줄어 %4배 빠릅니다.</translation>
    </message>
    <message>
        <source>Threads: %1. Candidates measured: %2. Ruled out without a run: %3.</source>
        <translation>스레드: %1. 측정한 후보: %2. 실행 없이 제외: %3.</translation>
    </message>
    <message>
        <source>Its results differ from the original&apos;s by a relative error of %1.</source>
        <translation>결과와 원본의 상대 오차는 %1입니다.</translation>
    </message>
    <message>
        <source>Candidates dropped because their results differed too much: %1.</source>
        <translation>결과 차이가 너무 커서 버린 후보: %1.</translation>
    </message>
    <message>
        <source>The search was stopped early.</source>
        <translation>탐색을 일찍 멈췄습니다.</translation>
    </message>
    <message>
        <source>The machine was busy, so these times may be too long.</source>
        <translation>머신이 바빴으므로 이 시간은 실제보다 길 수 있습니다.</translation>
    </message>
    <message>
        <source>wrong results</source>
        <translation>잘못된 결과</translation>
    </message>
    <message>
        <source>the machine was busy</source>
        <translation>머신이 바빴음</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>최소</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>최대</translation>
    </message>
    <message>
        <source>Repeats</source>
        <translation>반복 횟수</translation>
    </message>
    <message>
        <source>Of the best</source>
        <translation>최선 대비</translation>
    </message>
    <message>
        <source>Legal</source>
        <translation>적법</translation>
    </message>
    <message>
        <source>The kernel to change. Default: main, or the only function.</source>
        <translation>바꿀 커널입니다. 기본값: main 또는 유일한 함수.</translation>
    </message>
    <message>
        <source>A step such as &apos;split i 4&apos;, or several with semicolons between them. May be repeated.</source>
        <translation>&apos;split i 4&apos; 같은 단계 하나, 또는 세미콜론으로 구분한 여러 단계입니다. 반복할 수 있습니다.</translation>
    </message>
    <message>
        <source>Lists the usual steps on a loop, and says which are legal.</source>
        <translation>루프에 흔히 쓰는 단계를 나열하고 어느 것이 적법한지 알려 줍니다.</translation>
    </message>
    <message>
        <source>Writes the whole program. Without it, the program is printed.</source>
        <translation>프로그램 전체를 씁니다. 지정하지 않으면 화면에 출력합니다.</translation>
    </message>
    <message>
        <source>Writes the steps as a script for TVM&apos;s Schedule.</source>
        <translation>단계를 TVM의 Schedule용 스크립트로 씁니다.</translation>
    </message>
    <message>
        <source>The kernel, under the name that profile gives its call.</source>
        <translation>profile이 호출에 붙인 이름으로 지정한 커널입니다.</translation>
    </message>
    <message>
        <source>Writes the script. Without it, the script is printed.</source>
        <translation>스크립트를 씁니다. 지정하지 않으면 화면에 출력합니다.</translation>
    </message>
    <message>
        <source>costs up to %1% of the time</source>
        <translation>시간의 최대 %1%를 차지함</translation>
    </message>
    <message>
        <source>Backends in order of preference; auto for the fastest at each operator; or onnxruntime for a whole model. Default: llvm.</source>
        <translation>우선순위대로 나열한 백엔드입니다. auto는 연산자마다 가장 빠른 것을, onnxruntime은 모델 전체를 실행합니다. 기본값: llvm.</translation>
    </message>
    <message>
        <source>Compares the results with the reference backend, or with onnxruntime if that is among the backends.</source>
        <translation>결과를 reference 백엔드와 비교합니다. 백엔드에 onnxruntime이 있으면 그것과 비교합니다.</translation>
    </message>
    <message>
        <source>the check failed: the results %1</source>
        <translation>검사 실패: 결과가 %1</translation>
    </message>
    <message>
        <source>median step with profiling off</source>
        <translation>프로파일링을 끈 중앙값 스텝</translation>
    </message>
    <message>
        <source>Functions</source>
        <translation>함수</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>노드 수</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>레이어</translation>
    </message>
    <message>
        <source>The file names no module for the nodes that take %1 of the time, so their layers are inferred.</source>
        <translation>시간의 %1를 차지하는 노드의 모듈이 파일에 없어 그 레이어는 추정한 것입니다.</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>속도 향상</translation>
    </message>
    <message>
        <source>(outside any layer)</source>
        <translation>(레이어 밖)</translation>
    </message>
    <message>
        <source>fused</source>
        <translation>융합됨</translation>
    </message>
    <message numerus="yes">
        <source>%1 for %n row(s)</source>
        <translation>
            <numerusform>%n개 행에 %1</numerusform>
        </translation>
    </message>
    <message>
        <source>this work takes %1, and %2 in ONNX Runtime</source>
        <translation>이 작업은 %1, ONNX Runtime에서는 %2 걸립니다</translation>
    </message>
    <message>
        <source>not representative: %1</source>
        <translation>대표성이 없음: %1</translation>
    </message>
    <message>
        <source>ONNX Runtime has no node that is known to do this work.</source>
        <translation>ONNX Runtime에는 이 작업을 한다고 알려진 노드가 없습니다.</translation>
    </message>
    <message>
        <source>It was not recognised as a product, convolution or pooling.</source>
        <translation>행렬 곱, 합성곱, 풀링으로 인식되지 않았습니다.</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s times are from a whole run, which takes %1.</source>
        <translation>ONNX Runtime의 시간은 %1 걸리는 전체 실행에서 얻은 것입니다.</translation>
    </message>
    <message>
        <source>Cheaper calls, which --json has too: %1</source>
        <translation>--json에는 포함되는 더 짧은 호출: %1</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s profiler</source>
        <translation>ONNX Runtime의 프로파일러</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>라이브러리</translation>
    </message>
    <message numerus="yes">
        <source>%1%, of %n run(s) against as many after them</source>
        <translation>
            <numerusform>%1%, %n회 실행을 그 뒤의 같은 횟수와 비교</numerusform>
        </translation>
    </message>
    <message>
        <source>ONNX Runtime</source>
        <translation>ONNX Runtime</translation>
    </message>
    <message>
        <source>agree with %1 (error %2, limit %3)</source>
        <translation>%1와(과) 일치(오차 %2, 한도 %3)</translation>
    </message>
    <message>
        <source>DIFFER from %1 (error %2, limit %3)</source>
        <translation>%1와(과) 불일치(오차 %2, 한도 %3)</translation>
    </message>
    <message numerus="yes">
        <source>%1 over %Ln untimed run(s), one each %2</source>
        <translation>
            <numerusform>시간을 재지 않은 %Ln회 실행에서 %1, %2마다 하나</numerusform>
        </translation>
    </message>
    <message>
        <source>the memory grew by %1, which is over the limit</source>
        <translation>메모리가 %1 늘어 한도를 넘었습니다</translation>
    </message>
    <message>
        <source>Compares the memory that is alive at the peak, and not time.</source>
        <translation>시간 대신 최고점에 살아 있는 메모리를 비교합니다.</translation>
    </message>
    <message>
        <source>The file to write: .json, .csv or .sqlite. Add .gz or .zst to compress JSON or CSV.</source>
        <translation>쓸 파일: .json, .csv 또는 .sqlite. JSON이나 CSV를 압축하려면 .gz 또는 .zst를 붙입니다.</translation>
    </message>
    <message>
        <source>Adds the marks and notes that you made on these files in the window.</source>
        <translation>창에서 이 파일에 남긴 표시와 메모를 추가합니다.</translation>
    </message>
    <message>
        <source>these files have no saved marks</source>
        <translation>이 파일에는 저장된 표시가 없습니다</translation>
    </message>
    <message>
        <source>The moment whose memory is shown: peak, end, oom, a time from the start, or #N for the Nth event. Default: peak.</source>
        <translation>메모리를 표시할 시점: peak, end, oom, 시작부터의 시간 또는 N번째 이벤트를 뜻하는 #N. 기본값: peak.</translation>
    </message>
    <message>
        <source>The snapshot has no memory on any device.</source>
        <translation>스냅숏에 어느 장치의 메모리도 없습니다.</translation>
    </message>
    <message>
        <source>stacks and memory snapshots were left out: open them on their own</source>
        <translation>스택과 메모리 스냅숏은 제외했습니다. 따로 여세요</translation>
    </message>
    <message>
        <source>Divides the memory that is alive at the peak, and not time.</source>
        <translation>시간 대신 최고점에 살아 있는 메모리를 나눕니다.</translation>
    </message>
    <message>
        <source>Alone</source>
        <translation>단독 실행</translation>
    </message>
    <message>
        <source>Kernels that Nsight Compute measured</source>
        <translation>Nsight Compute가 측정한 커널</translation>
    </message>
    <message>
        <source>No kernel of the trace is in Nsight Compute&apos;s table.</source>
        <translation>트레이스의 커널이 Nsight Compute 표에 하나도 없습니다.</translation>
    </message>
    <message>
        <source>Same grid</source>
        <translation>같은 그리드</translation>
    </message>
    <message numerus="yes">
        <source>The median of %n launch(es) on the same grid</source>
        <translation>
            <numerusform>같은 그리드에서 실행한 %n회의 중앙값</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The median of %n launch(es), none known to have this grid</source>
        <translation>
            <numerusform>실행 %n회의 중앙값(그리드가 같다고 확인된 것은 없음)</numerusform>
        </translation>
    </message>
    <message>
        <source>It ran out of memory at %1, on a request for %2.</source>
        <translation>%1에 %2을(를) 요청하다가 메모리가 부족해졌습니다.</translation>
    </message>
    <message>
        <source>The request came from %1.</source>
        <translation>요청한 곳은 %1입니다.</translation>
    </message>
    <message>
        <source>%1 was allocated then, and the allocator held %2 more.</source>
        <translation>그때 %1이(가) 할당되어 있었고, 할당자가 %2을(를) 더 보유하고 있었습니다.</translation>
    </message>
    <message>
        <source>The driver had %1 free.</source>
        <translation>드라이버에는 %1이(가) 남아 있었습니다.</translation>
    </message>
    <message>
        <source>It would not have fitted even without fragmentation.</source>
        <translation>단편화가 없었어도 들어가지 않았을 크기입니다.</translation>
    </message>
    <message>
        <source>That is enough in all, but it was not in one piece.</source>
        <translation>총량은 충분하지만 연속된 한 덩어리가 아니었습니다.</translation>
    </message>
    <message>
        <source>Try PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True.</source>
        <translation>PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True를 써 보세요.</translation>
    </message>
    <message>
        <source>That is the last of %L1 failed requests.</source>
        <translation>실패한 요청 %L1건 중 마지막입니다.</translation>
    </message>
    <message numerus="yes">
        <source>At the dump, %1 is allocated, and %Ln segment(s) reserve %2.</source>
        <translation>
            <numerusform>덤프 시점에 %1이(가) 할당되어 있고, 세그먼트 %Ln개가 %2을(를) 예약하고 있습니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 of the free memory lies between live blocks, and the largest free block has %2.</source>
        <translation>빈 메모리 중 %1은(는) 살아 있는 블록 사이에 있으며, 가장 큰 빈 블록은 %2입니다.</translation>
    </message>
    <message>
        <source>event %L1</source>
        <translation>이벤트 %L1</translation>
    </message>
    <message>
        <source>At %1, %2 is allocated.</source>
        <translation>%1에 %2이(가) 할당되어 있습니다.</translation>
    </message>
    <message>
        <source>The snapshot has no history, so the peak is not known. Call torch.cuda.memory._record_memory_history() before the work.</source>
        <translation>스냅숏에 이력이 없어 최고점을 알 수 없습니다. 작업 전에 torch.cuda.memory._record_memory_history()를 호출하세요.</translation>
    </message>
    <message>
        <source>%1 was allocated before the history begins.</source>
        <translation>%1은(는) 이력이 시작되기 전에 할당되었습니다.</translation>
    </message>
    <message>
        <source>Allocated by</source>
        <translation>할당한 곳</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>블록</translation>
    </message>
    <message>
        <source>No recorded stack</source>
        <translation>기록된 스택 없음</translation>
    </message>
    <message>
        <source>All others</source>
        <translation>나머지 전부</translation>
    </message>
    <message>
        <source>earlier</source>
        <translation>그 이전</translation>
    </message>
    <message>
        <source>Freed at</source>
        <translation>해제 시점</translation>
    </message>
    <message>
        <source>never</source>
        <translation>해제 안 됨</translation>
    </message>
    <message>
        <source>Innermost frame</source>
        <translation>가장 안쪽 프레임</translation>
    </message>
    <message>
        <source>Segment</source>
        <translation>세그먼트</translation>
    </message>
    <message>
        <source>Pool</source>
        <translation>풀</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>빈 공간</translation>
    </message>
    <message>
        <source>Largest free block</source>
        <translation>가장 큰 빈 블록</translation>
    </message>
    <message>
        <source>Fragmentation</source>
        <translation>단편화</translation>
    </message>
    <message numerus="yes">
        <source>TensorRT: %1, mean of %n run(s); %2 is on the model&apos;s nodes. Fused: %3. Unmatched: %4 of the profile, %5 of the model.</source>
        <translation>
            <numerusform>TensorRT: %1, 실행 %n회의 평균. %2이(가) 모델의 노드에 있습니다. 융합됨: %3. 일치하지 않음: 프로파일 %4개, 모델 %5개.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln event(s), with a peak of %1</source>
        <translation>
            <numerusform>이벤트 %Ln개, 최고점 %1</numerusform>
        </translation>
    </message>
    <message>
        <source>No stack has changed.</source>
        <translation>바뀐 스택이 없습니다.</translation>
    </message>
    <message>
        <source>Allocated in</source>
        <translation>할당 위치</translation>
    </message>
    <message>
        <source>Called from</source>
        <translation>호출한 곳</translation>
    </message>
    <message>
        <source>Share before</source>
        <translation>이전 비율</translation>
    </message>
    <message>
        <source>Share after</source>
        <translation>이후 비율</translation>
    </message>
    <message>
        <source>Stacks: %L1. Their counts total %2, and the file gives no unit.</source>
        <translation>스택: %L1개. 횟수의 합은 %2이며, 파일에 단위가 없습니다.</translation>
    </message>
    <message>
        <source>Stacks: %L1. They total %2.</source>
        <translation>스택: %L1개. 합계는 %2입니다.</translation>
    </message>
    <message>
        <source>Samples: %L1. Stacks: %L2. They total %3.</source>
        <translation>샘플: %L1개. 스택: %L2개. 합계는 %3입니다.</translation>
    </message>
    <message>
        <source>The total goes from %1 to %2 (%3).</source>
        <translation>합계가 %1에서 %2(으)로 바뀝니다(%3).</translation>
    </message>
    <message>
        <source>The files do not say whether both did the same work. If they did not, compare the shares.</source>
        <translation>두 파일이 같은 작업을 했는지는 알 수 없습니다. 다르다면 비율을 비교하세요.</translation>
    </message>
    <message>
        <source>Open sampled stacks: a folded, speedscope or pprof file.</source>
        <translation>샘플링한 스택(folded, speedscope 또는 pprof 파일)을 여세요.</translation>
    </message>
    <message>
        <source>With what it calls</source>
        <translation>호출하는 함수 포함</translation>
    </message>
    <message>
        <source>The backward pass has no Python frames. To see what it allocates, record the history with stacks=&quot;all&quot;.</source>
        <translation>역전파에는 Python 프레임이 없습니다. 무엇을 할당하는지 보려면 stacks=&quot;all&quot;로 기록하세요.</translation>
    </message>
    <message>
        <source>Kernels under %1 have %2 of the time in kernels, and their times are upper bounds. A timer adds about 2.5 µs, and also the launch if the GPU was idle. A graph replay without timers shows what they take together.</source>
        <translation>%1 미만의 커널이 커널 시간의 %2를 차지하며, 그 시간은 상한값입니다. 타이머는 약 2.5 µs를 더하고, GPU가 유휴 상태였다면 실행 요청 시간도 더합니다. 타이머 없는 그래프 재실행이 전체 소요 시간을 보여 줍니다.</translation>
    </message>
    <message>
        <source>the wait in %1</source>
        <translation>%1 안의 대기</translation>
    </message>
    <message>
        <source>One SELECT over the tables slice, step, gap, collective, flow, counter and metadata.</source>
        <translation>slice, step, gap, collective, flow, counter, metadata 테이블에 대한 SELECT 문 하나입니다.</translation>
    </message>
    <message>
        <source>The HTML file to write.</source>
        <translation>쓸 HTML 파일입니다.</translation>
    </message>
    <message>
        <source>Compares with this earlier trace, run or folder.</source>
        <translation>이전의 이 트레이스, 실행 또는 폴더와 비교합니다.</translation>
    </message>
    <message>
        <source>Answers SQL about a trace&apos;s slices, steps and gaps.</source>
        <translation>트레이스의 슬라이스, 스텝, 간격에 대한 SQL에 답합니다.</translation>
    </message>
    <message>
        <source>Writes the findings, tables and charts as one HTML file.</source>
        <translation>발견 사항, 표, 차트를 HTML 파일 하나로 씁니다.</translation>
    </message>
    <message numerus="yes">
        <source>%1 and %n more</source>
        <translation>
            <numerusform>%1 외 %n개</numerusform>
        </translation>
    </message>
    <message>
        <source>Run</source>
        <translation>실행</translation>
    </message>
    <message>
        <source>Loops</source>
        <translation>루프</translation>
    </message>
    <message>
        <source>Find a name</source>
        <translation>이름 찾기</translation>
    </message>
    <message>
        <source>Python frames</source>
        <translation>Python 프레임</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>모두 보기</translation>
    </message>
    <message>
        <source>Click a box to zoom to it. Drag to pan, and hold Ctrl and scroll to zoom.</source>
        <translation>상자를 클릭하면 확대됩니다. 드래그로 이동하고, Ctrl을 누른 채 스크롤하여 확대하거나 축소합니다.</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>비교</translation>
    </message>
    <message>
        <source>Unless they show both, the sections below are of the later one.</source>
        <translation>둘을 함께 보여 주지 않는 한, 아래 절들은 나중 것에 대한 내용입니다.</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>메모리</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>발견 사항</translation>
    </message>
    <message>
        <source>The whole recording, since it has no steps.</source>
        <translation>스텝이 없으므로 기록 전체입니다.</translation>
    </message>
    <message>
        <source>The median step of each side, at one scale.</source>
        <translation>양쪽의 중앙값 스텝을 같은 배율로 표시합니다.</translation>
    </message>
    <message>
        <source>The median step, %1, until its work ends.</source>
        <translation>중앙값 스텝 %1을 작업이 끝날 때까지 표시합니다.</translation>
    </message>
    <message numerus="yes">
        <source>The shortest %Ln slice(s) are left out, so a gap here may not be one.</source>
        <translation>
            <numerusform>가장 짧은 슬라이스 %Ln개는 생략되었으므로 여기의 간격이 실제 간격이 아닐 수 있습니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>타임라인</translation>
    </message>
    <message>
        <source>The processor time, by function and loop.</source>
        <translation>함수와 루프별 프로세서 시간입니다.</translation>
    </message>
    <message>
        <source>The device&apos;s time, under the calls that launched it.</source>
        <translation>장치의 시간을 이를 실행시킨 호출 아래에 표시합니다.</translation>
    </message>
    <message>
        <source>The host&apos;s time.</source>
        <translation>호스트의 시간입니다.</translation>
    </message>
    <message>
        <source>It is that of an average step.</source>
        <translation>평균 스텝의 시간입니다.</translation>
    </message>
    <message>
        <source>Orange has grown, and blue has shrunk.</source>
        <translation>주황색은 늘어난 것이고 파란색은 줄어든 것입니다.</translation>
    </message>
    <message>
        <source>Flame graph</source>
        <translation>플레임 그래프</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>효율</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>요약</translation>
    </message>
    <message>
        <source>%1 against %2</source>
        <translation>%1 대 %2</translation>
    </message>
    <message>
        <source>Performance report</source>
        <translation>성능 보고서</translation>
    </message>
    <message numerus="yes">
        <source>%Ln more row(s) are left out.</source>
        <translation>
            <numerusform>%Ln개 행이 더 있으나 생략되었습니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>No rows.</source>
        <translation>행이 없습니다.</translation>
    </message>
    <message numerus="yes">
        <source>Only the first %Ln row(s) are shown.</source>
        <translation>
            <numerusform>처음 %Ln개 행만 표시합니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>Runs a query that comes with Loopscope: %1.</source>
        <translation>Loopscope에 포함된 쿼리를 실행합니다: %1.</translation>
    </message>
    <message>
        <source>No FLOPs. The trace has shapes, but Loopscope has no formula for its operators. For ONNX Runtime&apos;s profile, open the model together with it.</source>
        <translation>FLOP 수가 없습니다. 트레이스에 형상은 있지만 Loopscope에는 그 연산자의 공식이 없습니다. ONNX Runtime의 프로파일이라면 모델을 함께 여세요.</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1.</translation>
    </message>
    <message>
        <source>%1 (%2).</source>
        <translation>%1(%2).</translation>
    </message>
    <message>
        <source>These are the runs with profiling off. The tables give no changes, because their times include the different overheads of two profilers.</source>
        <translation>프로파일링을 끈 실행의 값입니다. 표의 시간에는 두 프로파일러의 서로 다른 오버헤드가 들어 있으므로 표에는 변화를 표시하지 않습니다.</translation>
    </message>
    <message>
        <source>These times include the different overheads of two profilers, so no change is confirmed. Compare the whole runs to get their times with profiling off.</source>
        <translation>이 시간에는 두 프로파일러의 서로 다른 오버헤드가 들어 있으므로 어떤 변화도 확인되지 않습니다. 프로파일링을 끈 시간을 보려면 실행 전체를 비교하세요.</translation>
    </message>
    <message>
        <source>%1 is not confirmed, because a machine can drift this far between two runs</source>
        <translation>두 실행 사이에 머신이 이만큼 변동할 수 있으므로 %1은(는) 확인되지 않았습니다</translation>
    </message>
    <message>
        <source>the change is not tested</source>
        <translation>변화를 검정하지 않았습니다</translation>
    </message>
    <message>
        <source>Estimate</source>
        <translation>추정치</translation>
    </message>
    <message>
        <source>%1. The loop is faster, so this is no bound on this processor</source>
        <translation>%1. 루프가 이보다 빠르므로 이 프로세서에서는 하한이 아닙니다</translation>
    </message>
    <message>
        <source>stride</source>
        <comment>a kind of advice</comment>
        <translation>스트라이드</translation>
    </message>
    <message>
        <source>cache capacity</source>
        <comment>a kind of advice</comment>
        <translation>캐시 용량</translation>
    </message>
    <message>
        <source>dependence chain</source>
        <comment>a kind of advice</comment>
        <translation>의존성 체인</translation>
    </message>
    <message>
        <source>scalar maths</source>
        <comment>a kind of advice</comment>
        <translation>스칼라 수학 함수</translation>
    </message>
    <message>
        <source>not vectorised</source>
        <comment>a kind of advice</comment>
        <translation>벡터화되지 않음</translation>
    </message>
    <message>
        <source>aliasing</source>
        <comment>a kind of advice</comment>
        <translation>앨리어싱</translation>
    </message>
    <message>
        <source>gather</source>
        <comment>a kind of advice</comment>
        <translation>개더</translation>
    </message>
    <message>
        <source>division</source>
        <comment>a kind of advice</comment>
        <translation>나눗셈</translation>
    </message>
    <message>
        <source>register spills</source>
        <comment>a kind of advice</comment>
        <translation>레지스터 스필</translation>
    </message>
    <message>
        <source>thread imbalance</source>
        <comment>a kind of advice</comment>
        <translation>스레드 불균형</translation>
    </message>
    <message>
        <source>short parallel loop</source>
        <comment>a kind of advice</comment>
        <translation>짧은 병렬 루프</translation>
    </message>
    <message>
        <source>race</source>
        <comment>a kind of advice</comment>
        <translation>데이터 경쟁</translation>
    </message>
    <message>
        <source>other</source>
        <comment>a kind of advice</comment>
        <translation>기타</translation>
    </message>
    <message>
        <source>to try it: loopscope schedule %1</source>
        <translation>시도하려면: loopscope schedule %1</translation>
    </message>
    <message numerus="yes">
        <source>ONNX Runtime does the work of %n call(s) in %1, as %2. Here it takes %3. Both are times within a whole run.</source>
        <translation>
            <numerusform>ONNX Runtime은 호출 %n개의 작업을 %2(으)로 %1에 처리합니다. 여기서는 %3 걸립니다. 둘 다 전체 실행 안에서의 시간입니다.</numerusform>
        </translation>
    </message>
    <message>
        <source>Each kernel alone, with warm caches. In all: %1.</source>
        <translation>각 커널을 캐시가 웜인 상태에서 단독으로 실행했습니다. 합계: %1.</translation>
    </message>
    <message>
        <source>The machine was busy, so no winner can be trusted.</source>
        <translation>머신이 바빴으므로 어느 승자도 믿을 수 없습니다.</translation>
    </message>
    <message>
        <source>No shapes. The profiler recorded none.</source>
        <translation>shape이 없습니다. 프로파일러가 기록하지 않았습니다.</translation>
    </message>
    <message>
        <source>Warm up before recording. If it recurs, find what changes between calls (TORCH_LOGS=recompiles shows it), and pad shapes or mark them as dynamic.</source>
        <translation>기록 전에 워밍업하세요. 반복된다면 호출마다 무엇이 달라지는지 찾고(TORCH_LOGS=recompiles), shape을 패딩하거나 동적으로 표시하세요.</translation>
    </message>
    <message>
        <source>Warm up before recording. If it recurs, find what changes between calls (JAX_LOG_COMPILES=1 shows it), and pad shapes to a few sizes.</source>
        <translation>기록 전에 워밍업하세요. 반복된다면 호출마다 무엇이 달라지는지 찾고(JAX_LOG_COMPILES=1), shape을 몇 가지 크기로 패딩하세요.</translation>
    </message>
    <message>
        <source>Warm up before recording. If it recurs, find what changes between calls, and pad shapes to a few sizes.</source>
        <translation>기록 전에 워밍업하세요. 반복된다면 호출마다 무엇이 달라지는지 찾고, shape을 몇 가지 크기로 패딩하세요.</translation>
    </message>
    <message>
        <source>torch.compile can fuse kernels.</source>
        <translation>torch.compile로 커널을 융합할 수 있습니다.</translation>
    </message>
    <message>
        <source>XLA fuses only within one jitted function.</source>
        <translation>XLA는 jit 함수 하나 안에서만 융합합니다.</translation>
    </message>
    <message>
        <source>The option --cuda-graph replays the launches as a graph.</source>
        <translation>--cuda-graph 옵션은 런치를 그래프로 리플레이합니다.</translation>
    </message>
    <message>
        <source>A call such as .item(), .cpu() or synchronize() waits until the device has finished.</source>
        <translation>.item(), .cpu(), synchronize() 같은 호출은 장치가 끝날 때까지 기다립니다.</translation>
    </message>
    <message>
        <source>A call such as block_until_ready() or device_get() waits until the device has finished.</source>
        <translation>block_until_ready(), device_get() 같은 호출은 장치가 끝날 때까지 기다립니다.</translation>
    </message>
    <message>
        <source>Reading a result on the host waits until the device has finished.</source>
        <translation>호스트에서 결과를 읽으면 장치가 끝날 때까지 기다립니다.</translation>
    </message>
    <message>
        <source>Load data in parallel, prefetch, or make each sample cheaper to load.</source>
        <translation>데이터를 병렬로 로드하거나, 프리페치하거나, 샘플당 로드 비용을 줄이세요.</translation>
    </message>
    <message>
        <source>That is Loopscope&apos;s own work between calls, so fewer, larger calls save it.</source>
        <translation>호출 사이에 Loopscope 자체가 하는 작업이므로 호출을 더 적고 크게 하면 줄어듭니다.</translation>
    </message>
    <message>
        <source>The host waits whenever it needs a result: at the end of a step, and before a call that does not run on the GPU. Only the second can be avoided.</source>
        <translation>호스트는 결과가 필요할 때마다, 즉 스텝이 끝날 때와 GPU에서 실행되지 않는 호출 앞에서 기다립니다. 피할 수 있는 것은 후자뿐입니다.</translation>
    </message>
    <message>
        <source>Make the copy of %1 asynchronous, and from pinned memory.</source>
        <translation>%1의 복사를 고정 메모리에서 비동기로 하세요.</translation>
    </message>
    <message>
        <source>Remove %1, or do it less often or later.</source>
        <translation>%1을(를) 없애거나 덜 자주 또는 나중에 하세요.</translation>
    </message>
    <message>
        <source>For the host&apos;s wait, see the remedy above.</source>
        <translation>호스트의 대기에 대해서는 위의 해결책을 보세요.</translation>
    </message>
    <message>
        <source>Use a fused optimizer, which launches a few kernels for all parameters.</source>
        <translation>모든 파라미터를 커널 몇 개로 처리하는 융합 옵티마이저를 쓰세요.</translation>
    </message>
    <message>
        <source>Launch fewer, larger kernels: fuse them, replay them as a graph, or use a larger batch.</source>
        <translation>더 적고 더 큰 커널을 런치하세요. 그래프를 리플레이하거나, 융합하거나, 배치를 키우세요.</translation>
    </message>
    <message>
        <source>Check its efficiency, and try another layout of its tensors or a lower precision.</source>
        <translation>효율을 확인하고, 다른 텐서 레이아웃이나 더 낮은 정밀도를 시도하세요.</translation>
    </message>
    <message>
        <source>It mostly moves memory, so fuse it with its neighbours.</source>
        <translation>주로 메모리를 옮기므로 이웃한 연산과 융합하세요.</translation>
    </message>
    <message>
        <source>Fuse kernels, so that there are fewer gaps.</source>
        <translation>커널을 융합해 간격을 줄이세요.</translation>
    </message>
    <message>
        <source>Each step copies the program&apos;s parameters and results. Make the weights constants, which are copied only once.</source>
        <translation>스텝마다 프로그램의 파라미터와 결과를 복사합니다. 가중치를 한 번만 복사되는 상수로 만드세요.</translation>
    </message>
    <message>
        <source>The backends were chosen by their times, so that choice cannot be trusted either.</source>
        <translation>백엔드는 그 시간으로 선택되었으므로 그 선택도 믿을 수 없습니다.</translation>
    </message>
    <message>
        <source>No change of a call or a loop is reported, because the two profilers add different overheads. With profiling off, the median step goes from %1 to %2.</source>
        <translation>두 프로파일러의 오버헤드가 서로 다르므로 호출이나 루프의 변화는 보고하지 않습니다. 프로파일링을 끄면 스텝 중앙값은 %1에서 %2(으)로 바뀝니다.</translation>
    </message>
    <message>
        <source>Spans that the profiler marks, which are not work: %1</source>
        <translation>프로파일러가 표시한 구간이며 작업이 아닙니다: %1</translation>
    </message>
    <message>
        <source>The times of classes and operators are totals over all steps, including any warm-up.</source>
        <translation>분류와 연산자의 시간은 워밍업을 포함한 모든 스텝의 합계입니다.</translation>
    </message>
    <message>
        <source>That could gain up to %1, because it would remove other delays too.</source>
        <translation>다른 지연도 함께 없어지므로 최대 %1을(를) 얻을 수 있습니다.</translation>
    </message>
    <message>
        <source>Its results are identical to the original&apos;s.</source>
        <translation>결과가 원본과 동일합니다.</translation>
    </message>
    <message>
        <source>The whole step</source>
        <translation>스텝 전체</translation>
    </message>
    <message>
        <source>GPU busy in it</source>
        <translation>그중 GPU 사용</translation>
    </message>
    <message numerus="yes">
        <source>%n operator(s) ran with different shapes</source>
        <translation>
            <numerusform>연산자 %n개가 다른 형상으로 실행됨</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 on the host, over all shapes</source>
        <translation>호스트의 %1, 모든 형상 합계</translation>
    </message>
    <message>
        <source>On the host, without background threads</source>
        <translation>호스트, 백그라운드 스레드 제외</translation>
    </message>
    <message>
        <source>Most of this is %1 in a single call of %2. The first launch of a kernel loads its code, so warm up and record more steps to see whether it recurs.</source>
        <translation>대부분은 %2 호출 한 번에 걸린 %1입니다. 커널은 처음 런치될 때 코드를 로드하므로, 워밍업 후 스텝을 더 기록하여 반복되는지 확인하세요.</translation>
    </message>
    <message>
        <source>The cause may instead be waiting for Python&apos;s interpreter lock, because another thread runs Python for %1, for example in %2. Record without that thread to check.</source>
        <translation>다른 스레드가 %2 등에서 %1 동안 Python을 실행하므로, 실제 원인은 Python 인터프리터 락 대기일 수도 있습니다. 그 스레드 없이 기록하여 확인하세요.</translation>
    </message>
    <message>
        <source>PyTorch leaves out CPU memory that was allocated before profiling, such as weights.</source>
        <translation>PyTorch는 가중치처럼 프로파일링 전에 할당된 CPU 메모리를 포함하지 않습니다.</translation>
    </message>
    <message>
        <source>The trace has Python stacks, so that thread runs native code or waits for another thread. See on the timeline what the other threads do at that time.</source>
        <translation>트레이스에 Python 스택이 있으므로, 그 스레드는 네이티브 코드를 실행하거나 다른 스레드를 기다리고 있습니다. 그때 다른 스레드가 무엇을 하는지 타임라인에서 확인하세요.</translation>
    </message>
    <message>
        <source>Each node counts with its median time, so the shares leave out stalls and may not add up. A rate counts only products and convolutions.</source>
        <translation>각 노드는 중앙값 시간으로 집계되므로, 비율에는 멈춤이 빠져 있고 합이 맞지 않을 수 있습니다. 속도에는 행렬 곱과 컨볼루션만 포함됩니다.</translation>
    </message>
</context>
<context>
    <name>Errors</name>
    <message>
        <source>nothing has been measured</source>
        <translation>아직 측정된 것이 없습니다</translation>
    </message>
    <message>
        <source>there is no run or trace to pin</source>
        <translation>고정할 실행이나 트레이스가 없습니다</translation>
    </message>
    <message>
        <source>no range is selected</source>
        <translation>선택한 범위가 없습니다</translation>
    </message>
    <message>
        <source>no slice is selected</source>
        <translation>선택한 슬라이스가 없습니다</translation>
    </message>
    <message>
        <source>the search has no matches</source>
        <translation>검색 결과가 없습니다</translation>
    </message>
    <message>
        <source>the selected slice has no such neighbour or link</source>
        <translation>선택한 슬라이스에는 그런 이웃이나 링크가 없습니다</translation>
    </message>
    <message>
        <source>nothing on the timeline is selected</source>
        <translation>타임라인에서 선택한 항목이 없습니다</translation>
    </message>
    <message>
        <source>no track is named, and no slice is selected</source>
        <translation>지정한 트랙도 선택한 슬라이스도 없습니다</translation>
    </message>
    <message>
        <source>the program dot did not start; install Graphviz</source>
        <translation>dot 프로그램을 시작하지 못했습니다. Graphviz를 설치하십시오</translation>
    </message>
    <message>
        <source>the name must end in .png, .svg or .pdf</source>
        <translation>이름은 .png, .svg 또는 .pdf로 끝나야 합니다</translation>
    </message>
</context>
<context>
    <name>GraphPainter</name>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
    <message numerus="yes">
        <source>%Ln node(s)</source>
        <translation>
            <numerusform>노드 %Ln개</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 of a step</source>
        <translation>스텝당 %1</translation>
    </message>
    <message>
        <source>No time of its own: it is fused, or does no work</source>
        <translation>자체 시간 없음: 퓨전되었거나 하는 작업이 없습니다</translation>
    </message>
    <message>
        <source>A double click or Enter opens and folds it</source>
        <translation>더블 클릭하거나 Enter 키를 눌러 펼치거나 접습니다</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
</context>
<context>
    <name>Layouts</name>
    <message>
        <source>Operators</source>
        <translation>연산자</translation>
    </message>
    <message>
        <source>Structure</source>
        <translation>구조</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>변화</translation>
    </message>
    <message>
        <source>Breakdown</source>
        <translation>세부 내역</translation>
    </message>
    <message>
        <source>More</source>
        <translation>더 보기</translation>
    </message>
</context>
<context>
    <name>Prompts</name>
    <message>
        <source>Open</source>
        <translation>열기</translation>
    </message>
    <message>
        <source>Open a Folder of Traces</source>
        <translation>트레이스 폴더 열기</translation>
    </message>
    <message>
        <source>Save Run</source>
        <translation>실행 저장</translation>
    </message>
    <message>
        <source>Saved runs (*.json)</source>
        <translation>저장된 실행 (*.json)</translation>
    </message>
    <message>
        <source>Save Timeline as Picture</source>
        <translation>타임라인을 이미지로 저장</translation>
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
        <translation>내보내기</translation>
    </message>
    <message>
        <source>Only the selected &amp;range, on its tracks</source>
        <translation>선택한 범위와 해당 트랙만(&amp;R)</translation>
    </message>
    <message>
        <source>Only the tracks that pass the &amp;filter</source>
        <translation>필터와 일치하는 트랙만(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Leave out host names, user paths and environment variables</source>
        <translation>호스트 이름, 사용자 경로, 환경 변수 제외(&amp;L)</translation>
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
        <translation>이전 트레이스 또는 실행 선택</translation>
    </message>
    <message>
        <source>Find them</source>
        <translation>자동 감지</translation>
    </message>
    <message>
        <source>Those that stand out</source>
        <translation>유난히 느린 스텝</translation>
    </message>
    <message>
        <source>Choose Steps</source>
        <translation>스텝 지정</translation>
    </message>
    <message>
        <source>Steps are slices whose &amp;name starts with:</source>
        <translation>스텝 슬라이스 이름의 앞부분(&amp;N):</translation>
    </message>
    <message>
        <source>&amp;Warm-up steps:</source>
        <translation>워밍업 스텝(&amp;W):</translation>
    </message>
    <message>
        <source>Add Note</source>
        <translation>메모 추가</translation>
    </message>
    <message>
        <source>A note on the selection, to come back with this trace:</source>
        <translation>선택 항목에 대한 메모(이 트레이스를 다시 열 때 복원됨):</translation>
    </message>
    <message>
        <source>Find Track</source>
        <translation>트랙 찾기</translation>
    </message>
    <message>
        <source>Which File to Shift</source>
        <translation>시간을 이동할 파일 선택</translation>
    </message>
    <message>
        <source>Shift in Time</source>
        <translation>시간 이동</translation>
    </message>
    <message>
        <source>From where its clock puts it, such as 1.5 ms or -20 us:</source>
        <translation>파일 자체의 시각을 기준으로 한 이동량(예: 1.5 ms 또는 -20 us):</translation>
    </message>
    <message>
        <source>Go to View</source>
        <translation>뷰로 이동</translation>
    </message>
    <message>
        <source>A regular expression</source>
        <translation>정규 표현식</translation>
    </message>
    <message>
        <source>More kernels that &amp;communicate:</source>
        <translation>통신으로 셀 커널 추가(&amp;C):</translation>
    </message>
    <message>
        <source>Add the Trace of the Graphs&apos; Capture</source>
        <translation>그래프 캡처 트레이스 추가</translation>
    </message>
    <message>
        <source>Save Recording</source>
        <translation>기록 저장</translation>
    </message>
    <message>
        <source>Include the &amp;source files</source>
        <translation>소스 파일 포함(&amp;S)</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>튜닝</translation>
    </message>
    <message>
        <source>Tune %1</source>
        <translation>%1 튜닝</translation>
    </message>
    <message>
        <source> s</source>
        <translation> 초</translation>
    </message>
    <message>
        <source>Allow &amp;vector maths functions, whose last bits may differ</source>
        <translation>마지막 비트가 다를 수 있는 벡터 수학 함수 허용(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Search for</source>
        <translation>탐색 시간(&amp;S)</translation>
    </message>
    <message>
        <source>Save Script</source>
        <translation>스크립트 저장</translation>
    </message>
    <message>
        <source>Python scripts (*.py)</source>
        <translation>Python 스크립트 (*.py)</translation>
    </message>
    <message>
        <source>Export Steps to TVM</source>
        <translation>단계를 TVM으로 내보내기</translation>
    </message>
    <message>
        <source>Save Kernel</source>
        <translation>커널 저장</translation>
    </message>
    <message>
        <source>Run on ONNX Runtime</source>
        <translation>ONNX Runtime에서 실행</translation>
    </message>
    <message numerus="yes">
        <source>Loopscope&apos;s own kernels cannot run this model. ONNX Runtime can profile it instead.

The first of %n blocker(s) is at %1</source>
        <translation>
            <numerusform>Loopscope 자체 커널로는 이 모델을 실행할 수 없습니다. 대신 ONNX Runtime으로 프로파일링할 수 있습니다.

차단 요인 %n개 중 첫 번째: %1</numerusform>
        </translation>
    </message>
    <message>
        <source>&amp;Run on ONNX Runtime</source>
        <translation>ONNX Runtime에서 실행(&amp;R)</translation>
    </message>
    <message>
        <source>Run &amp;Settings…</source>
        <translation>실행 설정(&amp;S)…</translation>
    </message>
    <message>
        <source>Add my &amp;marks and notes</source>
        <translation>내 표시와 메모 추가(&amp;M)</translation>
    </message>
    <message>
        <source>Chrome JSON, gzipped (*.json.gz)</source>
        <translation>Chrome JSON, gzip 압축 (*.json.gz)</translation>
    </message>
    <message>
        <source>Chrome JSON, with Zstandard (*.json.zst)</source>
        <translation>Chrome JSON, Zstandard 압축 (*.json.zst)</translation>
    </message>
    <message>
        <source>Choose a Profile from ONNX Runtime or TensorRT</source>
        <translation>ONNX Runtime 또는 TensorRT 프로파일 선택</translation>
    </message>
    <message>
        <source>Save Report</source>
        <translation>보고서 저장</translation>
    </message>
    <message>
        <source>&amp;Compare with the baseline</source>
        <translation>기준과 비교(&amp;C)</translation>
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
        <translation>&quot;%1&quot;이(가) 없습니다</translation>
    </message>
    <message>
        <source>&quot;%1&quot; takes %2, not %3</source>
        <translation>&quot;%1&quot;에는 %T2이(가) 필요합니다. 주어진 값: %3</translation>
    </message>
    <message>
        <source>&quot;%1&quot; takes one of %2, not %3</source>
        <translation>&quot;%1&quot;에는 %2 중 하나가 필요합니다. 주어진 값: %3</translation>
    </message>
    <message>
        <source>%1 (line %2)</source>
        <translation>%T1(%2행)</translation>
    </message>
    <message>
        <source>%1 (the values of %2 were made up)</source>
        <translation>%T1(%2의 값은 임의로 만든 것입니다)</translation>
    </message>
    <message>
        <source>%1 See loopscope %2 --help.</source>
        <translation>%E1 loopscope %2 --help를 참조하십시오.</translation>
    </message>
    <message>
        <source>%1 and %2 are in different nests</source>
        <translation>%T1와 %T2가 서로 다른 중첩 루프에 있습니다</translation>
    </message>
    <message>
        <source>%1 and %2 are of different elements</source>
        <translation>%T1와 %T2의 대상 원소가 다릅니다</translation>
    </message>
    <message>
        <source>%1 and %2 cannot be joined along axis %3</source>
        <translation>%1와(과) %2은(는) 축 %3을(를) 따라 이을 수 없습니다</translation>
    </message>
    <message>
        <source>%1 and %2 cannot be multiplied</source>
        <translation>%1와(과) %2은(는) 곱할 수 없습니다</translation>
    </message>
    <message>
        <source>%1 and %2 have different lanes</source>
        <translation>%1와(과) %2의 레인 수가 다릅니다</translation>
    </message>
    <message>
        <source>%1 and %2 may touch the same element in different iterations of %3</source>
        <translation>%T1와 %T2가 %3의 서로 다른 반복에서 같은 원소에 접근할 수 있습니다</translation>
    </message>
    <message>
        <source>%1 and %2 more like it</source>
        <translation>%1 외 비슷한 접근 %2개</translation>
    </message>
    <message>
        <source>%1 and %2 more run on %3: %4</source>
        <translation>%1 외 %2개는 %3에서 실행됩니다: %T4</translation>
    </message>
    <message>
        <source>%1 are not inside each other</source>
        <translation>%1은(는) 서로 중첩되어 있지 않습니다</translation>
    </message>
    <message>
        <source>%1 assumes that the arguments do not alias: no buffer that is written overlaps another</source>
        <translation>%E1은(는) 인수 사이에 앨리어싱이 없다고, 즉 기록되는 버퍼가 다른 버퍼와 겹치지 않는다고 가정합니다</translation>
    </message>
    <message>
        <source>%1 before the first whole event</source>
        <translation>%T1(첫 번째 온전한 이벤트 이전)</translation>
    </message>
    <message>
        <source>%1 bits are not supported</source>
        <translation>%1비트는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>%1 cannot be checked on reference: %2</source>
        <translation>%1을(를) reference에서 검사할 수 없습니다: %E2</translation>
    </message>
    <message>
        <source>%1 cannot be loaded as ONNX Runtime: %2</source>
        <translation>%1을(를) ONNX Runtime으로 로드할 수 없습니다: %2</translation>
    </message>
    <message>
        <source>%1 cannot be reinterpreted as %2: their sizes differ</source>
        <translation>%1을(를) %2(으)로 재해석할 수 없습니다. 크기가 다릅니다</translation>
    </message>
    <message>
        <source>%1 cannot be run</source>
        <translation>%1은(는) 실행할 수 없습니다</translation>
    </message>
    <message>
        <source>%1 cannot be run: a kernel must be in the module, and be called by name or with R.call_tir</source>
        <translation>%1은(는) 실행할 수 없습니다. 커널은 모듈 안에 있어야 하며 이름이나 R.call_tir로 호출해야 합니다</translation>
    </message>
    <message>
        <source>%1 cannot be scheduled: %2</source>
        <translation>%1을(를) 스케줄할 수 없습니다: %E2</translation>
    </message>
    <message>
        <source>%1 cannot be split into %2 heads</source>
        <translation>%1을(를) 헤드 %2개로 나눌 수 없습니다</translation>
    </message>
    <message>
        <source>%1 cannot be used: %2. %3 (%4 of the samples).</source>
        <translation>%1을(를) 사용할 수 없습니다: %E2. %T3(샘플의 %4).</translation>
    </message>
    <message>
        <source>%1 cannot have an extent over %2</source>
        <translation>%1의 길이는 %2을(를) 넘을 수 없습니다</translation>
    </message>
    <message>
        <source>%1 cannot run: %2</source>
        <translation>%1을(를) 실행할 수 없습니다: %E2</translation>
    </message>
    <message>
        <source>%1 cannot run: %2; and it is %3</source>
        <translation>%1을(를) 실행할 수 없습니다: %E2. 또한 %T3</translation>
    </message>
    <message>
        <source>%1 changes %2 in place, which may share its memory with a reshaped tensor</source>
        <translation>%1이(가) %2을(를) 제자리에서 바꾸는데, reshape한 텐서와 메모리를 공유할 수 있습니다</translation>
    </message>
    <message>
        <source>%1 changes the order of a floating-point reduction, and so its rounding</source>
        <translation>%E1은(는) 부동소수점 리덕션의 순서를 바꾸므로 반올림도 달라집니다</translation>
    </message>
    <message>
        <source>%1 changes the order of a minimum or a maximum, which matters only if a value is NaN</source>
        <translation>%E1은(는) 최솟값이나 최댓값을 구하는 순서를 바꾸는데, 값이 NaN일 때만 영향이 있습니다</translation>
    </message>
    <message>
        <source>%1 compiles for no device</source>
        <translation>%1은(는) 어느 장치용으로도 컴파일하지 않습니다</translation>
    </message>
    <message>
        <source>%1 declares strides or an offset for %2 that a dense tensor does not have</source>
        <translation>%1이(가) %2에 밀집 텐서에는 없는 스트라이드나 오프셋을 선언합니다</translation>
    </message>
    <message>
        <source>%1 does more than store sizes in the shape heap</source>
        <translation>%1은(는) shape 힙에 크기를 저장하는 것 이상의 일을 합니다</translation>
    </message>
    <message>
        <source>%1 does not fit %2 channels</source>
        <translation>%1이(가) 채널 %2개와 맞지 않습니다</translation>
    </message>
    <message>
        <source>%1 does not fit [%2] in blocks of %3</source>
        <translation>%1이(가) %3개씩 블록으로 나눈 [%2]와(과) 맞지 않습니다</translation>
    </message>
    <message>
        <source>%1 does not fit axis %2 of [%3]</source>
        <translation>%1이(가) [%3]의 축 %2와(과) 맞지 않습니다</translation>
    </message>
    <message>
        <source>%1 does not fit in the %2</source>
        <translation>%1이(가) %2에 들어가지 않습니다</translation>
    </message>
    <message>
        <source>%1 does not fit weights of %2 by %3</source>
        <translation>%1이(가) %2 × %3 가중치와 맞지 않습니다</translation>
    </message>
    <message>
        <source>%1 does not have the shape that it is matched with</source>
        <translation>%1의 shape이 매칭 대상과 다릅니다</translation>
    </message>
    <message>
        <source>%1 does not hold a backend called %2</source>
        <translation>%1에 %2 백엔드가 없습니다</translation>
    </message>
    <message>
        <source>%1 does not read %2</source>
        <translation>%1은(는) %2을(를) 읽지 않습니다</translation>
    </message>
    <message>
        <source>%1 does not use %2</source>
        <translation>%1은(는) %2을(를) 사용하지 않습니다</translation>
    </message>
    <message>
        <source>%1 does not write %2; use cache_read</source>
        <translation>%1은(는) %2에 쓰지 않습니다. cache_read를 쓰십시오</translation>
    </message>
    <message>
        <source>%1 ends before the data of %2 does</source>
        <translation>%1이(가) %2의 데이터보다 먼저 끝납니다</translation>
    </message>
    <message>
        <source>%1 expects %2 with %3, but is given %4</source>
        <translation>%1에는 %2(%3)이(가) 필요한데 %4이(가) 주어졌습니다</translation>
    </message>
    <message>
        <source>%1 expects %2, but is given %3</source>
        <translation>%1에는 %2이(가) 필요한데 %3이(가) 주어졌습니다</translation>
    </message>
    <message>
        <source>%1 gives one variable</source>
        <translation>%1은(는) 변수를 하나만 줍니다</translation>
    </message>
    <message>
        <source>%1 has %2 dimensions, but is given %3 indices</source>
        <translation>%1은(는) %2차원인데 인덱스 %3개가 주어졌습니다</translation>
    </message>
    <message>
        <source>%1 has %2 dimensions, but is given %3 ranges</source>
        <translation>%1은(는) %2차원인데 범위 %3개가 주어졌습니다</translation>
    </message>
    <message>
        <source>%1 has %2 parameters, but this call passes %3</source>
        <translation>%1의 매개변수는 %2개인데 이 호출은 %3개를 전달합니다</translation>
    </message>
    <message>
        <source>%1 has a break, a continue or a return in it</source>
        <translation>%1 안에 break, continue 또는 return이 있습니다</translation>
    </message>
    <message>
        <source>%1 has a while loop in it</source>
        <translation>%1 안에 while 루프가 있습니다</translation>
    </message>
    <message>
        <source>%1 has changed since it was read</source>
        <translation>%1이(가) 읽은 뒤에 바뀌었습니다</translation>
    </message>
    <message>
        <source>%1 has no axis %2</source>
        <translation>%1에는 축 %2이(가) 없습니다</translation>
    </message>
    <message>
        <source>%1 has no dimension %2</source>
        <translation>%E1에는 차원 %2이(가) 없습니다</translation>
    </message>
    <message>
        <source>%1 has no fixed number of iterations, so split it first</source>
        <translation>%1의 반복 횟수가 고정되어 있지 않으므로 먼저 분할하십시오</translation>
    </message>
    <message>
        <source>%1 has no item %2</source>
        <translation>%E1에는 항목 %2이(가) 없습니다</translation>
    </message>
    <message>
        <source>%1 has no kernel here; TVM&apos;s LegalizeOps gives one for most operators</source>
        <translation>여기에는 %1의 커널이 없습니다. TVM의 LegalizeOps가 대부분의 연산자에 커널을 만들어 줍니다</translation>
    </message>
    <message>
        <source>%1 has no limits</source>
        <translation>%1에는 한곗값이 없습니다</translation>
    </message>
    <message>
        <source>%1 has no loops</source>
        <translation>%1에는 루프가 없습니다</translation>
    </message>
    <message>
        <source>%1 has no parameter called %2; it has %3</source>
        <translation>%1에는 매개변수 %2이(가) 없습니다. 있는 것: %3</translation>
    </message>
    <message>
        <source>%1 has no results to compare with the expected ones</source>
        <translation>%1에는 기대 결과와 비교할 결과가 없습니다</translation>
    </message>
    <message>
        <source>%1 has no shape of this rank to take sizes from</source>
        <translation>%1에는 크기를 가져올, 이 차원 수의 shape이 없습니다</translation>
    </message>
    <message>
        <source>%1 has no size called %2; it has %3</source>
        <translation>%1에는 크기 %2이(가) 없습니다. 있는 것: %3</translation>
    </message>
    <message>
        <source>%1 has no size called %2; it has none</source>
        <translation>%1에는 크기 %2이(가) 없습니다. 지정할 크기가 하나도 없습니다</translation>
    </message>
    <message>
        <source>%1 has no value</source>
        <translation>%1에는 값이 없습니다</translation>
    </message>
    <message>
        <source>%1 has the negative extent %2</source>
        <translation>%E1의 길이가 음수 %2입니다</translation>
    </message>
    <message>
        <source>%1 has too many arguments</source>
        <translation>%1의 인수가 너무 많습니다</translation>
    </message>
    <message>
        <source>%1 has too many lanes for %2</source>
        <translation>%1의 레인이 %2에는 너무 많습니다</translation>
    </message>
    <message>
        <source>%1 is ONNX Runtime %2, and 1.%3 or later is needed</source>
        <translation>%1은(는) ONNX Runtime %2인데 1.%3 이상이 필요합니다</translation>
    </message>
    <message>
        <source>%1 is a graph function, which has no loops; %2</source>
        <translation>%1은(는) 그래프 함수라서 루프가 없습니다. %T2</translation>
    </message>
    <message>
        <source>%1 is a storage, in which only tensors can be allocated</source>
        <translation>%1은(는) 스토리지이며 여기에는 텐서만 할당할 수 있습니다</translation>
    </message>
    <message>
        <source>%1 is accessed with vectors</source>
        <translation>%1은(는) 벡터로 접근됩니다</translation>
    </message>
    <message>
        <source>%1 is an argument, so all of it must be computed</source>
        <translation>%1은(는) 인수이므로 전부 계산해야 합니다</translation>
    </message>
    <message>
        <source>%1 is bound to a GPU&apos;s threads</source>
        <translation>%1은(는) GPU의 스레드에 바인딩되어 있습니다</translation>
    </message>
    <message>
        <source>%1 is bound twice in one launch, whose blocks cannot wait for each other</source>
        <translation>%1이(가) 한 런치에서 두 번 바인딩되는데 블록끼리는 서로를 기다릴 수 없습니다</translation>
    </message>
    <message>
        <source>%1 is computed here, so it cannot be an extent of a parameter</source>
        <translation>%1은(는) 여기서 계산되므로 매개변수의 길이가 될 수 없습니다</translation>
    </message>
    <message>
        <source>%1 is constant data, and cannot be written</source>
        <translation>%1은(는) 상수 데이터라서 쓸 수 없습니다</translation>
    </message>
    <message>
        <source>%1 is declared inside the loop %2</source>
        <translation>%1은(는) 루프 %2 안에서 선언됩니다</translation>
    </message>
    <message>
        <source>%1 is in a launch, so it needs a constant size</source>
        <translation>%1은(는) 런치 안에 있으므로 크기가 상수여야 합니다</translation>
    </message>
    <message>
        <source>%1 is in no loop</source>
        <translation>%T1가 어느 루프 안에도 없습니다</translation>
    </message>
    <message>
        <source>%1 is made in a launch for several threads, so its scope must be shared</source>
        <translation>%1은(는) 런치 안에서 여러 스레드용으로 만들어지므로 스코프가 shared여야 합니다</translation>
    </message>
    <message>
        <source>%1 is missing.</source>
        <translation>%1이(가) 없습니다.</translation>
    </message>
    <message>
        <source>%1 is named twice</source>
        <translation>%1이(가) 두 번 지정되었습니다</translation>
    </message>
    <message>
        <source>%1 is newer than its binary. If it was edited, its heat is on the wrong lines.</source>
        <translation>%1이(가) 바이너리보다 최신입니다. 편집했다면 시간이 엉뚱한 줄에 표시됩니다.</translation>
    </message>
    <message>
        <source>%1 is no int32 or int64</source>
        <translation>%1은(는) int32나 int64가 아닙니다</translation>
    </message>
    <message>
        <source>%1 is not a T.handle parameter that still lacks a buffer</source>
        <translation>%1은(는) 아직 버퍼가 없는 T.handle 매개변수가 아닙니다</translation>
    </message>
    <message>
        <source>%1 is not a function of this module</source>
        <translation>%1은(는) 이 모듈의 함수가 아닙니다</translation>
    </message>
    <message>
        <source>%1 is not a function that Loopscope knows</source>
        <translation>%1은(는) Loopscope가 아는 함수가 아닙니다</translation>
    </message>
    <message>
        <source>%1 is not a known data type</source>
        <translation>%1은(는) 알려진 데이터 타입이 아닙니다</translation>
    </message>
    <message>
        <source>%1 is not a scope that Loopscope knows</source>
        <translation>%1은(는) Loopscope가 아는 스코프가 아닙니다</translation>
    </message>
    <message>
        <source>%1 is not computed by one nest and then read by another</source>
        <translation>%1은(는) 한 중첩 루프가 계산하고 다른 중첩 루프가 읽는 것이 아닙니다</translation>
    </message>
    <message>
        <source>%1 is not computed by one statement; use compute_at</source>
        <translation>%1은(는) 문 하나로 계산되지 않습니다. compute_at을 쓰십시오</translation>
    </message>
    <message>
        <source>%1 is not declared as a tensor with a shape and a dtype</source>
        <translation>%1이(가) shape과 dtype이 있는 텐서로 선언되지 않았습니다</translation>
    </message>
    <message>
        <source>%1 is not defined</source>
        <translation>%1이(가) 정의되지 않았습니다</translation>
    </message>
    <message>
        <source>%1 is not inside the loop %2</source>
        <translation>%T1가 루프 %2 안에 없습니다</translation>
    </message>
    <message>
        <source>%1 is not representative: its work takes %2 here, and %3 in ONNX Runtime</source>
        <translation>%1은(는) 대표성이 없습니다. 같은 작업이 여기서는 %2, ONNX Runtime에서는 %3 걸립니다</translation>
    </message>
    <message>
        <source>%1 is not supported</source>
        <translation>%1은(는) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>%1 is of an earlier run. Name it to open it</source>
        <translation>%1은(는) 이전 실행의 것입니다. 열려면 직접 지정하십시오</translation>
    </message>
    <message>
        <source>%1 is outside the --out folder</source>
        <translation>%1이(가) --out 폴더 밖에 있습니다</translation>
    </message>
    <message>
        <source>%1 is read before any kernel has written it</source>
        <translation>어떤 커널도 쓰기 전에 %1을(를) 읽습니다</translation>
    </message>
    <message>
        <source>%1 is the first dump of its module</source>
        <translation>%1은(는) 그 모듈의 첫 덤프입니다</translation>
    </message>
    <message>
        <source>%1 is the shape heap, which only TVM&apos;s builtins can use</source>
        <translation>%1은(는) TVM의 내장 함수만 쓸 수 있는 shape 힙입니다</translation>
    </message>
    <message>
        <source>%1 may touch what %2 accumulates</source>
        <translation>%T1가 %T2로 누적되는 값에 접근할 수 있습니다</translation>
    </message>
    <message>
        <source>the address of %1 moves by %2 with each iteration of %3, so the loop uses %4 of the 64 bytes in each cache line that it touches</source>
        <translation>%1은(는) %3의 반복마다 %2씩 이동하므로 루프는 건드리는 캐시 라인의 64바이트 중 %4바이트만 씁니다</translation>
    </message>
    <message>
        <source>%1 must be %2, but is %3</source>
        <translation>%E1은(는) %2여야 하는데 %E3입니다</translation>
    </message>
    <message>
        <source>%1 must be a tensor, but is %2</source>
        <translation>%E1은(는) 텐서여야 하는데 %2입니다</translation>
    </message>
    <message>
        <source>%1 must be an integer, but is %2</source>
        <translation>%T1은(는) 정수여야 하는데 %2입니다</translation>
    </message>
    <message>
        <source>%1 must be directly inside T.If</source>
        <translation>%1은(는) T.If 바로 안에 있어야 합니다</translation>
    </message>
    <message>
        <source>%1 must be directly inside a block</source>
        <translation>%E1은(는) 블록 바로 안에 있어야 합니다</translation>
    </message>
    <message>
        <source>%1 must be directly inside an R.function</source>
        <translation>%E1은(는) R.function 바로 안에 있어야 합니다</translation>
    </message>
    <message>
        <source>%1 must be in an R.function, and not in a dataflow block</source>
        <translation>%E1은(는) R.function 안이면서 dataflow 블록 밖에 있어야 합니다</translation>
    </message>
    <message>
        <source>%1 must be inside a T.prim_func</source>
        <translation>%E1은(는) T.prim_func 안에 있어야 합니다</translation>
    </message>
    <message>
        <source>%1 must have the element type of %2, and no more dimensions</source>
        <translation>%1은(는) %2와(과) 원소 타입이 같아야 하고 차원이 더 많으면 안 됩니다</translation>
    </message>
    <message>
        <source>%1 names %2, which does not exist</source>
        <translation>%1이(가) 가리키는 %2이(가) 없습니다</translation>
    </message>
    <message>
        <source>%1 names are given %2 values</source>
        <translation>이름 %1개에 값 %2개가 주어졌습니다</translation>
    </message>
    <message>
        <source>%1 names the folder %2, which has no libonnxruntime.so</source>
        <translation>%1이(가) 가리키는 폴더 %2에 libonnxruntime.so가 없습니다</translation>
    </message>
    <message>
        <source>%1 needs %2 in an earlier iteration, so %3</source>
        <translation>%T1에는 앞선 반복의 %T2가 필요합니다. 그래서 %T3</translation>
    </message>
    <message>
        <source>%1 needs Python, which is never run</source>
        <translation>%1에는 Python이 필요한데 Python은 실행하지 않습니다</translation>
    </message>
    <message>
        <source>%1 needs a &apos;with&apos;</source>
        <translation>%1에는 &apos;with&apos;가 필요합니다</translation>
    </message>
    <message>
        <source>%1 needs a processor with %2, which this one lacks</source>
        <translation>%1에는 %2을(를) 지원하는 프로세서가 필요한데 이 프로세서는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>%1 needs its argument &apos;%2&apos;</source>
        <translation>%1에는 인수 &apos;%2&apos;이(가) 필요합니다</translation>
    </message>
    <message>
        <source>%1 needs one stride for each dimension</source>
        <translation>%1에는 차원마다 스트라이드가 하나씩 필요합니다</translation>
    </message>
    <message>
        <source>%1 no longer rounds an intermediate value to its 16 or 8 bits, so results may differ slightly</source>
        <translation>%E1은(는) 중간값을 더 이상 16비트나 8비트로 반올림하지 않으므로 결과가 조금 다를 수 있습니다</translation>
    </message>
    <message>
        <source>%1 of the samples are in generated code whose bytes are not known, so it has no loops. A jitdump has them, and oneDNN writes one with ONEDNN_JIT_PROFILE=6.</source>
        <translation>샘플의 %1이(가) 바이트를 알 수 없는 생성 코드에 있어 루프가 없습니다. 바이트는 jitdump에 들어 있으며, oneDNN은 ONEDNN_JIT_PROFILE=6일 때 이를 만듭니다.</translation>
    </message>
    <message>
        <source>%1 of them replay a graph</source>
        <translation>그중 %1개는 그래프를 리플레이합니다</translation>
    </message>
    <message>
        <source>%1 opens no scope</source>
        <translation>%1은(는) 스코프를 열지 않습니다</translation>
    </message>
    <message>
        <source>%1 run on %2: %3</source>
        <translation>%1은(는) %2에서 실행됩니다: %T3</translation>
    </message>
    <message>
        <source>%1 runs on %2: %3</source>
        <translation>%1은(는) %2에서 실행됩니다: %T3</translation>
    </message>
    <message>
        <source>%1 samples of events other than %2 are left out.</source>
        <translation>%E2 이외 이벤트의 샘플 %1개는 제외했습니다.</translation>
    </message>
    <message>
        <source>%1 sets the attribute loopscope.vector_maths. Vectorised loops then call the C library&apos;s vector maths functions, whose last two bits may differ. TVM ignores the attribute</source>
        <translation>%E1은(는) loopscope.vector_maths 속성을 설정합니다. 그러면 벡터화된 루프가 C 라이브러리의 벡터 수학 함수를 호출하며 마지막 두 비트가 다를 수 있습니다. TVM은 이 속성을 무시합니다</translation>
    </message>
    <message>
        <source>%1 should have %2 by %3 elements</source>
        <translation>%1의 원소는 %2 × %3개여야 합니다</translation>
    </message>
    <message>
        <source>%1 should have %2 dimensions</source>
        <translation>%1은(는) %2차원이어야 합니다</translation>
    </message>
    <message>
        <source>%1 takes %2 arguments, but got %3</source>
        <translation>%1은(는) 인수 %2개를 받는데 %3개가 주어졌습니다</translation>
    </message>
    <message>
        <source>%1 takes %2 operands, but got %3</source>
        <translation>%1은(는) 피연산자 %2개를 받는데 %3개가 주어졌습니다</translation>
    </message>
    <message>
        <source>%1 values cannot fill %2</source>
        <translation>값 %1개로는 %2을(를) 채울 수 없습니다</translation>
    </message>
    <message>
        <source>%1 was not found in %2</source>
        <translation>%2에서 %1을(를) 찾지 못했습니다</translation>
    </message>
    <message>
        <source>%1 was not found in any folder</source>
        <translation>어느 폴더에서도 %1을(를) 찾지 못했습니다</translation>
    </message>
    <message>
        <source>%1 would have the negative extent %2</source>
        <translation>%1의 길이가 음수 %2이(가) 됩니다</translation>
    </message>
    <message>
        <source>%1 would move along with %2</source>
        <translation>%T1가 %T2와 함께 옮겨지게 됩니다</translation>
    </message>
    <message>
        <source>%1 would not see %2; use cache_write</source>
        <translation>%T1가 %T2를 보지 못하게 됩니다. cache_write를 쓰십시오</translation>
    </message>
    <message>
        <source>%1% of this loop&apos;s time is in %2, which it calls for one element at a time</source>
        <translation>이 루프 시간의 %1%는 원소 하나씩 호출하는 %2에 쓰입니다</translation>
    </message>
    <message>
        <source>%1, as it would in TVM</source>
        <translation>%T1. TVM에서도 마찬가지입니다</translation>
    </message>
    <message>
        <source>%1, which line %2 declares, cannot be moved out of the loop %3</source>
        <translation>%2행에서 선언한 %1은(는) 루프 %3 밖으로 옮길 수 없습니다</translation>
    </message>
    <message>
        <source>%1. A compiler does so only if it may reorder floating-point operations</source>
        <translation>%T1. 컴파일러는 부동소수점 연산의 순서를 바꿔도 될 때만 그렇게 합니다</translation>
    </message>
    <message>
        <source>%1. It is a reduction, so split it and use rfactor first</source>
        <translation>%T1. 리덕션이므로 먼저 분할하고 rfactor를 쓰십시오</translation>
    </message>
    <message>
        <source>%1. Its keys include %2</source>
        <translation>%T1. 들어 있는 키: %2</translation>
    </message>
    <message>
        <source>%1. LLVM says: %2</source>
        <translation>%T1. LLVM의 설명: %2</translation>
    </message>
    <message>
        <source>%1. No legal step does that here, so it takes another algorithm or layout</source>
        <translation>%T1. 여기서는 그렇게 하는 적법한 단계가 없으므로 다른 알고리즘이나 레이아웃이 필요합니다</translation>
    </message>
    <message>
        <source>%1. That stride is a multiple of %2, so those lines share a few of the cache&apos;s sets, and evict each other</source>
        <translation>%T1. 이 스트라이드는 %2의 배수라서 그 라인들이 캐시의 몇몇 세트에 몰려 서로를 밀어냅니다</translation>
    </message>
    <message>
        <source>%1. `perf record --call-graph dwarf` or `loopscope record` gives true stacks.</source>
        <translation>%T1. `perf record --call-graph dwarf`나 `loopscope record`를 쓰면 정확한 스택을 얻습니다.</translation>
    </message>
    <message>
        <source>%1: its arguments do not fit each other</source>
        <translation>%1: 인수가 서로 맞지 않습니다</translation>
    </message>
    <message>
        <source>%1: there is no such file or command; see loopscope --help</source>
        <translation>%1: 그런 파일이나 명령이 없습니다. loopscope --help를 참조하십시오</translation>
    </message>
    <message>
        <source>%1; as for perf&apos;s copy, %2</source>
        <translation>%T1. perf의 사본: %E2</translation>
    </message>
    <message>
        <source>%1; it is built only with %2</source>
        <translation>%T1. %E2이(가) 있어야만 빌드됩니다</translation>
    </message>
    <message>
        <source>%1; it must belong to the user who records it</source>
        <translation>%T1. 기록하는 사용자의 프로세스여야 합니다</translation>
    </message>
    <message>
        <source>%1; with %2 outside %3, it would come after</source>
        <translation>%T1. %2이(가) %3 바깥에 있으면 순서가 뒤바뀝니다</translation>
    </message>
    <message>
        <source>%2, at %1 = %3, must come before %4, at %1 = %5, since both touch %6[%7]</source>
        <translation>%T2(%1 = %3)는 %T4(%1 = %5)보다 먼저여야 합니다. 둘 다 %6[%7]에 접근하기 때문입니다</translation>
    </message>
    <message>
        <source>&apos;%1&apos; does not fit %2 dimensions</source>
        <translation>&apos;%1&apos;이(가) %2차원과 맞지 않습니다</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no occurrence %2: the last is %3</source>
        <translation>&apos;%1&apos;의 %2번째 항목은 없습니다. 마지막은 %3번째입니다</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is left out: %2</source>
        <translation>&apos;%1&apos;은(는) 제외했습니다: %E2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a number</source>
        <translation>&apos;%1&apos;은(는) 숫자가 아닙니다</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a regular expression: %2</source>
        <translation>&apos;%1&apos;은(는) 정규식이 아닙니다: %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not supported in a T.prim_func</source>
        <translation>T.prim_func에서는 &apos;%1&apos;을(를) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not supported in an R.function</source>
        <translation>R.function에서는 &apos;%1&apos;을(를) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>&apos;%1&apos; needs Python, which is never run</source>
        <translation>&apos;%1&apos;에는 Python이 필요한데 Python은 실행하지 않습니다</translation>
    </message>
    <message>
        <source>&apos;,&apos; or &apos;%1&apos;</source>
        <translation>&apos;,&apos; 또는 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>&apos;,&apos; or &apos;)&apos;</source>
        <translation>&apos;,&apos; 또는 &apos;)&apos;</translation>
    </message>
    <message>
        <source>&apos;/&apos; between two integers is ambiguous: write &apos;//&apos; or T.Div</source>
        <translation>두 정수 사이의 &apos;/&apos;는 모호합니다. &apos;//&apos;나 T.Div를 쓰십시오</translation>
    </message>
    <message>
        <source>&apos;def&apos; or &apos;class&apos;</source>
        <translation>&apos;def&apos; 또는 &apos;class&apos;</translation>
    </message>
    <message>
        <source>--%1 gives %2 twice</source>
        <translation>--%1에 %2이(가) 두 번 지정되었습니다</translation>
    </message>
    <message>
        <source>--%1 takes NAME=VALUE, not &apos;%2&apos;</source>
        <translation>--%1에는 NAME=VALUE가 필요합니다. 주어진 값: &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--%1 takes a factor of 0 or more, such as 0.5 for half the time, not &apos;%2&apos;</source>
        <translation>--%1에는 0 이상의 배율(시간이 절반이면 0.5)이 필요합니다. 주어진 값: &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--%1 takes a percentage, not &apos;%2&apos;</source>
        <translation>--%1에는 백분율이 필요합니다. 주어진 값: &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--%1 takes a positive number of seconds, not &apos;%2&apos;</source>
        <translation>--%1에는 양수의 초가 필요합니다. 주어진 값: &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--%1 takes a positive number, not &apos;%2&apos;</source>
        <translation>--%1에는 양수가 필요합니다. 주어진 값: &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--%1 takes a time with a unit, such as 1.5ms, not &apos;%2&apos;</source>
        <translation>--%1에는 1.5ms처럼 단위가 있는 시간이 필요합니다. 주어진 값: &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--%1 takes a whole number from %2 to %3, not &apos;%4&apos;</source>
        <translation>--%1에는 %2부터 %3까지의 정수가 필요합니다. 주어진 값: &apos;%4&apos;</translation>
    </message>
    <message>
        <source>--at takes peak, end, oom, a time such as 1.5ms, or #N, not &apos;%1&apos;</source>
        <translation>--at에는 peak, end, oom, 1.5ms 같은 시간 또는 #N이 필요합니다. 주어진 값: &apos;%1&apos;</translation>
    </message>
    <message>
        <source>--at: %1 has the events #0 to #%2</source>
        <translation>--at: %1의 이벤트는 #0부터 #%2까지입니다</translation>
    </message>
    <message>
        <source>--backend onnxruntime profiles this model on ONNX Runtime. On Loopscope&apos;s own kernels, %1</source>
        <translation>--backend onnxruntime을 쓰면 이 모델을 ONNX Runtime에서 프로파일링합니다. Loopscope 자체 커널로는 %T1</translation>
    </message>
    <message>
        <source>--by takes name, category, shape or operator, not &apos;%1&apos;</source>
        <translation>--by에는 name, category, shape 또는 operator가 필요합니다. 주어진 값: &apos;%1&apos;</translation>
    </message>
    <message>
        <source>--check would compare with Loopscope&apos;s own kernels, on which %1</source>
        <translation>--check는 Loopscope 자체 커널과 비교하는데, 자체 커널로는 %T1</translation>
    </message>
    <message>
        <source>--define asks for over %1 runs</source>
        <translation>--define이 요구하는 실행이 %1회를 넘습니다</translation>
    </message>
    <message>
        <source>--define gives %1 no value</source>
        <translation>--define이 %1에 값을 주지 않습니다</translation>
    </message>
    <message>
        <source>--define takes numbers, and %1 is given &apos;%2&apos;</source>
        <translation>--define에는 숫자가 필요한데 %1에 &apos;%2&apos;이(가) 주어졌습니다</translation>
    </message>
    <message>
        <source>--diff has no JSON form</source>
        <translation>--diff에는 JSON 형식이 없습니다</translation>
    </message>
    <message>
        <source>--dim %1 takes a whole number, not &apos;%2&apos;</source>
        <translation>--dim %1에는 정수가 필요합니다. 주어진 값: &apos;%2&apos;</translation>
    </message>
    <message>
        <source>--expect takes a folder</source>
        <translation>--expect에는 폴더가 필요합니다</translation>
    </message>
    <message>
        <source>--expect takes a folder, and there is none here</source>
        <translation>--expect에는 폴더가 필요한데 여기에는 없습니다</translation>
    </message>
    <message>
        <source>--input cannot read standard input; give it a file</source>
        <translation>--input은 표준 입력을 읽을 수 없습니다. 파일을 지정하십시오</translation>
    </message>
    <message>
        <source>--language takes en, zh_CN or ko, not &apos;%1&apos;</source>
        <translation>--language에는 en, zh_CN 또는 ko가 필요합니다. 주어진 값: &apos;%1&apos;</translation>
    </message>
    <message>
        <source>--offset: no file or rank is &apos;%1&apos;</source>
        <translation>--offset: &apos;%1&apos;에 해당하는 파일이나 랭크가 없습니다</translation>
    </message>
    <message>
        <source>--offset: several files are &apos;%1&apos;; give the path of one</source>
        <translation>--offset: &apos;%1&apos;에 해당하는 파일이 여러 개입니다. 하나의 경로를 지정하십시오</translation>
    </message>
    <message>
        <source>--operator and -o are for recordings, and this is a saved run</source>
        <translation>--operator와 -o는 기록용인데 이것은 저장된 실행입니다</translation>
    </message>
    <message>
        <source>--outputs would write over an input; give it another folder</source>
        <translation>--outputs가 입력을 덮어쓰게 됩니다. 다른 폴더를 지정하십시오</translation>
    </message>
    <message>
        <source>--outputs would write over the expected results; give it another folder</source>
        <translation>--outputs가 기대 결과를 덮어쓰게 됩니다. 다른 폴더를 지정하십시오</translation>
    </message>
    <message>
        <source>--profile needs an ONNX model</source>
        <translation>--profile에는 ONNX 모델이 필요합니다</translation>
    </message>
    <message>
        <source>--sampler takes auto, timer or off, not &apos;%1&apos;</source>
        <translation>--sampler에는 auto, timer 또는 off가 필요합니다. 주어진 값: &apos;%1&apos;</translation>
    </message>
    <message>
        <source>--track: no process or track has &apos;%1&apos; in its name</source>
        <translation>--track: 이름에 &apos;%1&apos;이(가) 들어간 프로세스나 트랙이 없습니다</translation>
    </message>
    <message>
        <source>-o, --baseline and --outputs need one run, so give each constant one value</source>
        <translation>-o, --baseline, --outputs는 실행이 하나여야 하므로 상수마다 값을 하나만 지정하십시오</translation>
    </message>
    <message>
        <source>A spreadsheet has rounded start times, so nesting, self times and gaps are wrong. Counts and total times are right</source>
        <translation>스프레드시트가 시작 시각을 반올림해 중첩, 자체 시간, 공백이 부정확합니다. 횟수와 총 시간은 정확합니다</translation>
    </message>
    <message>
        <source>A trace is not joined: %1.</source>
        <translation>연결하지 못한 트레이스가 있습니다: %E1.</translation>
    </message>
    <message>
        <source>Blocks are allocated in the history, and neither freed nor in the dump, so events are missing. They count as alive, and the peak may be too high</source>
        <translation>이력에서 할당되었지만 해제되지도 덤프에 있지도 않은 블록이 있어 이벤트가 빠진 것입니다. 살아 있는 것으로 집계하므로 피크가 실제보다 높을 수 있습니다</translation>
    </message>
    <message>
        <source>By LLVM&apos;s model a trip takes %1 cycles, and %2 without that chain</source>
        <translation>LLVM 모델 기준으로 한 바퀴에 %1 사이클이 들고, 그 사슬이 없으면 %2 사이클입니다</translation>
    </message>
    <message>
        <source>By LLVM&apos;s model a trip takes %1 cycles, and %2 without them</source>
        <translation>LLVM 모델 기준으로 한 바퀴에 %1 사이클이 들고, 이것들이 없으면 %2 사이클입니다</translation>
    </message>
    <message>
        <source>By LLVM&apos;s model an iteration takes %1 cycles, and %2 without that chain</source>
        <translation>LLVM 모델 기준으로 반복 한 번에 %1 사이클이 들고, 그 사슬이 없으면 %2 사이클입니다</translation>
    </message>
    <message>
        <source>By LLVM&apos;s model an iteration takes %1 cycles, and %2 without them</source>
        <translation>LLVM 모델 기준으로 반복 한 번에 %1 사이클이 들고, 이것들이 없으면 %2 사이클입니다</translation>
    </message>
    <message>
        <source>CUDA has no thread index called %1</source>
        <translation>CUDA에는 %1 스레드 인덱스가 없습니다</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while %3</source>
        <translation>CUDA: %T3 중 오류: %1(%2)</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while allocating %3</source>
        <translation>CUDA: %3 할당 중 오류: %1(%2)</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while allocating %3 for %4</source>
        <translation>CUDA: %E4에 쓸 %3 할당 중 오류: %1(%2)</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while copying %3</source>
        <translation>CUDA: %3 복사 중 오류: %1(%2)</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while launching %3 with a grid of %4 and blocks of %5</source>
        <translation>CUDA: 그리드 %4, 블록 %5(으)로 %3 런치 중 오류: %1(%2)</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while loading %3</source>
        <translation>CUDA: %3 로드 중 오류: %1(%2)</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while running %3</source>
        <translation>CUDA: %3 실행 중 오류: %1(%2)</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while running one of %3 and those after; a serialised run names the kernel</source>
        <translation>CUDA: %3 및 그 뒤의 커널 중 하나를 실행하다 오류: %1(%2). 호출마다 대기하며 실행하면 어느 커널인지 알 수 있습니다</translation>
    </message>
    <message>
        <source>CUDA: %1 (%2) while running one of %3; a serialised run names the kernel</source>
        <translation>CUDA: %3 중 하나를 실행하다 오류: %1(%2). 호출마다 대기하며 실행하면 어느 커널인지 알 수 있습니다</translation>
    </message>
    <message>
        <source>Commas are missing or left over. No value was lost</source>
        <translation>쉼표가 빠졌거나 남습니다. 잃은 값은 없습니다</translation>
    </message>
    <message>
        <source>Counter samples without a time or a finite number were left out</source>
        <translation>시각이나 유한한 값이 없는 카운터 샘플은 제외했습니다</translation>
    </message>
    <message>
        <source>Decompression stopped early. Everything before that was kept</source>
        <translation>압축 해제가 중간에 멈췄습니다. 그 앞의 내용은 모두 유지했습니다</translation>
    </message>
    <message>
        <source>Device work has a suspect duration, since later work on its own stream lies inside it. Analyses leave it out</source>
        <translation>같은 스트림의 나중 작업이 그 안에 들어 있어 지속 시간이 의심스러운 장치 작업이 있습니다. 분석에서는 제외합니다</translation>
    </message>
    <message>
        <source>Ends have no begin before them, and were left out</source>
        <translation>앞에 시작이 없는 종료 이벤트는 제외했습니다</translation>
    </message>
    <message>
        <source>Events of kinds that a timeline does not show were left out</source>
        <translation>타임라인에 표시되지 않는 종류의 이벤트는 제외했습니다</translation>
    </message>
    <message>
        <source>Files have no clock in common, or were recorded over a day apart, and were made to start together</source>
        <translation>파일들에 공통된 시계가 없거나 하루 넘게 떨어져 기록되어 시작을 서로 맞췄습니다</translation>
    </message>
    <message>
        <source>Files in the folder or archive were left out</source>
        <translation>폴더나 아카이브의 일부 파일을 제외했습니다</translation>
    </message>
    <message>
        <source>Flow events lie on tracks without slices, and were left out</source>
        <translation>슬라이스가 없는 트랙의 플로 이벤트는 제외했습니다</translation>
    </message>
    <message>
        <source>It has no stacks, so a call such as one to expf is not charged to its loop</source>
        <translation>스택이 없으므로 expf 같은 호출이 해당 루프에 집계되지 않습니다</translation>
    </message>
    <message>
        <source>Its code was read from memory where that was possible, and has no names</source>
        <translation>코드는 가능한 경우 메모리에서 읽었으며 이름이 없습니다</translation>
    </message>
    <message>
        <source>Its samples are kept, without names or loops</source>
        <translation>샘플은 이름과 루프 없이 유지합니다</translation>
    </message>
    <message>
        <source>Its stacks come from frame pointers, which most code lacks, so a call may be charged to no loop or to an outer one</source>
        <translation>스택을 대부분의 코드에 없는 프레임 포인터로 얻었으므로 호출이 어느 루프에도 집계되지 않거나 바깥 루프에 집계될 수 있습니다</translation>
    </message>
    <message>
        <source>LLVM cannot read the code of x86-64: %1</source>
        <translation>LLVM이 x86-64 코드를 읽을 수 없습니다: %1</translation>
    </message>
    <message>
        <source>LLVM could not unroll this loop of %1, so it runs as a plain one</source>
        <translation>LLVM이 %1의 이 루프를 언롤하지 못해 일반 루프로 실행됩니다</translation>
    </message>
    <message>
        <source>LLVM could not vectorise this loop of %1, so it runs as a plain one</source>
        <translation>LLVM이 %1의 이 루프를 벡터화하지 못해 일반 루프로 실행됩니다</translation>
    </message>
    <message>
        <source>LOOPSCOPE_BUSY_LIMIT takes a percentage from 0 to 100, or off, not &apos;%1&apos;</source>
        <translation>LOOPSCOPE_BUSY_LIMIT에는 0부터 100까지의 백분율이나 off가 필요합니다. 주어진 값: &apos;%1&apos;</translation>
    </message>
    <message>
        <source>Launches have no recorded work, so the device was busier than it seems and its idle time is unreliable</source>
        <translation>작업이 기록되지 않은 런치가 있어 장치는 보이는 것보다 바빴고 유휴 시간은 믿을 수 없습니다</translation>
    </message>
    <message>
        <source>Loopscope knows no integer dot product for this processor</source>
        <translation>Loopscope는 이 프로세서의 정수 내적 명령어를 알지 못합니다</translation>
    </message>
    <message>
        <source>Loopscope&apos;s window</source>
        <translation>Loopscope의 창</translation>
    </message>
    <message>
        <source>Missing value after &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 뒤에 값이 없습니다.</translation>
    </message>
    <message>
        <source>NVRTC gave no report on %1</source>
        <translation>NVRTC가 %1에 대한 보고를 주지 않았습니다</translation>
    </message>
    <message>
        <source>NVRTC has no architecture %1; it has sm_%2</source>
        <translation>NVRTC에 아키텍처 %1이(가) 없습니다. 있는 것: sm_%2</translation>
    </message>
    <message>
        <source>No trace was written to %1 during the recording, so the samples have no operators.</source>
        <translation>기록 중에 %1에 트레이스가 저장되지 않아 샘플에 연산자가 없습니다.</translation>
    </message>
    <message>
        <source>Nsight Compute&apos;s table has no launches</source>
        <translation>Nsight Compute의 표에 런치가 없습니다</translation>
    </message>
    <message>
        <source>ONNX Runtime cannot load the model: %1</source>
        <translation>ONNX Runtime이 모델을 로드할 수 없습니다: %1</translation>
    </message>
    <message>
        <source>ONNX Runtime could load the model only with its %1 turned off</source>
        <translation>ONNX Runtime은 %1을(를) 꺼야만 모델을 로드할 수 있었습니다</translation>
    </message>
    <message>
        <source>ONNX Runtime failed: %1</source>
        <translation>ONNX Runtime이 실패했습니다: %1</translation>
    </message>
    <message>
        <source>ONNX Runtime is sampled in runs of its own, so its loops have times only as a whole</source>
        <translation>ONNX Runtime은 별도의 실행에서 샘플링하므로 루프 시간은 전체에 대해서만 있습니다</translation>
    </message>
    <message>
        <source>ONNX Runtime was not found in the active Python environment or the system; run pip install onnxruntime, or set %1 to the path of libonnxruntime.so</source>
        <translation>현재 Python 환경이나 시스템에서 ONNX Runtime을 찾지 못했습니다. pip install onnxruntime을 실행하거나 %1을(를) libonnxruntime.so의 경로로 설정하십시오</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s profiler was full after %1 of the %2 repeats</source>
        <translation>반복 %2회 중 %1회 만에 ONNX Runtime의 프로파일러가 가득 찼습니다</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s profiler was full before the end of one timed run</source>
        <translation>측정 실행 한 번이 끝나기 전에 ONNX Runtime의 프로파일러가 가득 찼습니다</translation>
    </message>
    <message>
        <source>ONNX Runtime&apos;s threads were not pinned</source>
        <translation>ONNX Runtime의 스레드는 고정되지 않았습니다</translation>
    </message>
    <message>
        <source>ONNX has no type for %1</source>
        <translation>ONNX에는 %1에 해당하는 타입이 없습니다</translation>
    </message>
    <message>
        <source>ONNX&apos;s element type %1 is not supported</source>
        <translation>ONNX의 원소 타입 %1은(는) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>Put -- before the command &apos;%1&apos;.</source>
        <translation>명령 &apos;%1&apos; 앞에 --를 넣으십시오.</translation>
    </message>
    <message>
        <source>R.call_tir needs a kernel, its inputs and the type of its outputs</source>
        <translation>R.call_tir에는 커널, 입력, 출력 타입이 필요합니다</translation>
    </message>
    <message>
        <source>R.output must be inside R.dataflow</source>
        <translation>R.output은 R.dataflow 안에 있어야 합니다</translation>
    </message>
    <message>
        <source>Rows that total other rows were left out, so that no time counts twice</source>
        <translation>시간이 두 번 집계되지 않도록 다른 행의 합계인 행은 제외했습니다</translation>
    </message>
    <message>
        <source>Rows without a usable duration are shown, but add no time</source>
        <translation>쓸 수 있는 지속 시간이 없는 행은 표시하되 시간에 더하지 않습니다</translation>
    </message>
    <message>
        <source>SQL: %1. A slice without arguments has an empty args, so read nullif(args, &apos;&apos;)</source>
        <translation>SQL: %1. 인수가 없는 슬라이스는 args가 비어 있으므로 nullif(args, &apos;&apos;)를 읽으십시오</translation>
    </message>
    <message>
        <source>SQL: %1. Texts go in &apos;single quotes&apos;, and PRAGMA table_info(slice) lists a table&apos;s columns</source>
        <translation>SQL: %1. 텍스트는 &apos;작은따옴표&apos;로 감싸며, PRAGMA table_info(slice)로 테이블의 열을 볼 수 있습니다</translation>
    </message>
    <message>
        <source>SQL: %1. The tables are: %2</source>
        <translation>SQL: %1. 있는 테이블: %2</translation>
    </message>
    <message>
        <source>SQL: a query can only read the trace</source>
        <translation>SQL: 쿼리는 트레이스를 읽기만 할 수 있습니다</translation>
    </message>
    <message>
        <source>SQL: give one statement at a time</source>
        <translation>SQL: 한 번에 문 하나만 지정하십시오</translation>
    </message>
    <message>
        <source>SQL: there is no statement</source>
        <translation>SQL: 문이 없습니다</translation>
    </message>
    <message>
        <source>Shares are of %1, which is not time. The times shown mean nothing.</source>
        <translation>비율은 시간이 아닌 %E1 기준입니다. 표시된 시간은 의미가 없습니다.</translation>
    </message>
    <message>
        <source>Shares are of cycles, and times are estimated from them.</source>
        <translation>비율은 사이클 기준이며 시간은 이로부터 추정합니다.</translation>
    </message>
    <message>
        <source>Slices begin and never end. They count, add no time, and are drawn to the end</source>
        <translation>시작만 하고 끝나지 않은 슬라이스가 있습니다. 횟수에는 넣되 시간에는 더하지 않으며 끝까지 그립니다</translation>
    </message>
    <message>
        <source>Slices have no duration, a negative one or one of over a year. They count and add no time</source>
        <translation>지속 시간이 없거나 음수이거나 1년을 넘는 슬라이스가 있습니다. 횟수에는 넣되 시간에는 더하지 않습니다</translation>
    </message>
    <message>
        <source>Slices have no usable start. They count, but cannot be drawn</source>
        <translation>쓸 수 있는 시작 시각이 없는 슬라이스가 있습니다. 집계는 하지만 그릴 수 없습니다</translation>
    </message>
    <message>
        <source>Slices lie at zero or over a day from the rest. They count, but the view opens without them</source>
        <translation>시각이 0이거나 나머지와 하루 넘게 떨어진 슬라이스가 있습니다. 집계는 하지만 처음 화면에는 넣지 않습니다</translation>
    </message>
    <message>
        <source>Slices lie on a device whose events Loopscope does not understand. They are drawn and counted, but no conclusion is drawn</source>
        <translation>Loopscope가 이벤트를 이해하지 못하는 장치에 슬라이스가 있습니다. 그리고 세기는 하지만 결론은 내리지 않습니다</translation>
    </message>
    <message>
        <source>Slices overlap without nesting, and are drawn on extra lanes</source>
        <translation>중첩되지 않고 겹치는 슬라이스가 있어 별도의 줄에 그립니다</translation>
    </message>
    <message>
        <source>Stacks that cannot be read were left out</source>
        <translation>읽을 수 없는 스택은 제외했습니다</translation>
    </message>
    <message>
        <source>Stretches of the file cannot be read, and were passed over</source>
        <translation>파일에 읽을 수 없는 구간이 있어 건너뛰었습니다</translation>
    </message>
    <message>
        <source>Strings hold bytes that are not UTF-8, which became U+FFFD</source>
        <translation>문자열에 UTF-8이 아닌 바이트가 있어 U+FFFD로 바꿨습니다</translation>
    </message>
    <message>
        <source>Strings hold raw quotes, backslashes or control characters, which were kept as text</source>
        <translation>문자열에 이스케이프되지 않은 따옴표, 백슬래시 또는 제어 문자가 있어 텍스트로 유지했습니다</translation>
    </message>
    <message>
        <source>T.%1 is not a value</source>
        <translation>T.%1은(는) 값이 아닙니다</translation>
    </message>
    <message>
        <source>T.%1 is not supported on a GPU</source>
        <translation>GPU에서는 T.%1을(를) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>T.%1 needs an integer</source>
        <translation>T.%1에는 정수가 필요합니다</translation>
    </message>
    <message>
        <source>T.%1 needs integers, but got %2</source>
        <translation>T.%1에는 정수가 필요한데 %2이(가) 주어졌습니다</translation>
    </message>
    <message>
        <source>T.%1 needs threads that run together, as on a GPU</source>
        <translation>T.%1에는 GPU에서처럼 함께 실행되는 스레드가 필요합니다</translation>
    </message>
    <message>
        <source>T.%1 takes %2 arguments, but got %3</source>
        <translation>T.%1은(는) 인수 %2개를 받는데 %3개가 주어졌습니다</translation>
    </message>
    <message>
        <source>T.%1 takes scalars</source>
        <translation>T.%1은(는) 스칼라를 받습니다</translation>
    </message>
    <message>
        <source>T.If has a T.Then already</source>
        <translation>T.If에 이미 T.Then이 있습니다</translation>
    </message>
    <message>
        <source>T.If needs a T.Then</source>
        <translation>T.If에는 T.Then이 필요합니다</translation>
    </message>
    <message>
        <source>T.Shuffle needs a vector</source>
        <translation>T.Shuffle에는 벡터가 필요합니다</translation>
    </message>
    <message>
        <source>T.Shuffle needs fixed lanes, from 0 to %1</source>
        <translation>T.Shuffle에는 0부터 %1 사이의 고정된 레인이 필요합니다</translation>
    </message>
    <message>
        <source>T.axis.remap needs an S or an R for each of its %1 loops</source>
        <translation>T.axis.remap에는 루프 %1개마다 S나 R이 필요합니다</translation>
    </message>
    <message>
        <source>T.axis.remap takes the variables of enclosing loops</source>
        <translation>T.axis.remap은 바깥 루프의 변수를 받습니다</translation>
    </message>
    <message>
        <source>T.grid has %1 extents for %2 variables</source>
        <translation>T.grid의 길이는 %1개인데 변수는 %2개입니다</translation>
    </message>
    <message>
        <source>T.match_buffer on a region</source>
        <translation>영역에 대한 T.match_buffer</translation>
    </message>
    <message>
        <source>T.tvm_thread_allreduce is not supported; use the kernel as it was before lowering</source>
        <translation>T.tvm_thread_allreduce는 지원하지 않습니다. 로워링 전의 커널을 쓰십시오</translation>
    </message>
    <message>
        <source>TVM does not divide a loop with several statements</source>
        <translation>TVM은 문이 여러 개인 루프를 나누지 않습니다</translation>
    </message>
    <message>
        <source>TVM does not fuse a reduction with another axis</source>
        <translation>TVM은 리덕션을 다른 축과 융합하지 않습니다</translation>
    </message>
    <message>
        <source>TVM factors only a block that is alone in a nest of serial loops</source>
        <translation>TVM은 직렬 중첩 루프 안에 홀로 있는 블록만 분해합니다</translation>
    </message>
    <message>
        <source>TVM has no such loop</source>
        <translation>TVM에는 그런 루프가 없습니다</translation>
    </message>
    <message>
        <source>TVM has no such step</source>
        <translation>TVM에는 그런 단계가 없습니다</translation>
    </message>
    <message>
        <source>TVM initialises only outside the whole reduction</source>
        <translation>TVM은 리덕션 전체의 바깥에서만 초기화합니다</translation>
    </message>
    <message>
        <source>TVM needs a block with an init for it</source>
        <translation>TVM에서는 init이 있는 블록이 필요합니다</translation>
    </message>
    <message>
        <source>TVM needs exactly one block for it</source>
        <translation>TVM에서는 블록이 정확히 하나여야 합니다</translation>
    </message>
    <message>
        <source>TVM refuses it for a block that updates a buffer in place</source>
        <translation>TVM은 버퍼를 제자리에서 갱신하는 블록에는 이를 거부합니다</translation>
    </message>
    <message>
        <source>TVM reorders only spatial axes and reductions</source>
        <translation>TVM은 공간 축과 리덕션의 순서만 바꿉니다</translation>
    </message>
    <message>
        <source>TVM reshapes only loops that start at 0</source>
        <translation>TVM은 0에서 시작하는 루프만 변형합니다</translation>
    </message>
    <message>
        <source>TVM schedules only blocks, and this statement cannot be written as one</source>
        <translation>TVM은 블록만 스케줄하는데 이 문은 블록으로 쓸 수 없습니다</translation>
    </message>
    <message>
        <source>TVM splits and fuses only serial loops</source>
        <translation>TVM은 직렬 루프만 분할하고 융합합니다</translation>
    </message>
    <message>
        <source>TVM would not fill the copy with what the buffer held before</source>
        <translation>TVM은 버퍼의 기존 내용으로 사본을 채우지 않습니다</translation>
    </message>
    <message>
        <source>TVM&apos;s builtin %1 cannot be run</source>
        <translation>TVM의 내장 함수 %1은(는) 실행할 수 없습니다</translation>
    </message>
    <message>
        <source>Tables of the database were not read, or only in part</source>
        <translation>데이터베이스의 일부 테이블을 읽지 못했거나 일부만 읽었습니다</translation>
    </message>
    <message>
        <source>The file changed while it was read, so this may be a part of it or a mix of two. Reload it</source>
        <translation>읽는 동안 파일이 바뀌어 일부만 읽었거나 두 버전이 섞였을 수 있습니다. 다시 불러오십시오</translation>
    </message>
    <message>
        <source>The file is cut short. Everything whole before the cut was kept</source>
        <translation>파일이 잘렸습니다. 잘린 곳 앞의 온전한 내용은 모두 유지했습니다</translation>
    </message>
    <message>
        <source>The file stops at its profiler&apos;s limit of 1,000,000 events, so the rest of the run is missing. Record a shorter time</source>
        <translation>파일이 프로파일러의 한도인 이벤트 1,000,000개에서 끝나 실행의 나머지가 없습니다. 더 짧게 기록하십시오</translation>
    </message>
    <message>
        <source>The jitdump %1 is missing or cut short, so some generated code may have no name and no loops.</source>
        <translation>jitdump %1이(가) 없거나 잘려서 일부 생성 코드에 이름과 루프가 없을 수 있습니다.</translation>
    </message>
    <message>
        <source>The profiler warned that its recording may be incomplete or wrong</source>
        <translation>프로파일러가 기록이 불완전하거나 잘못되었을 수 있다고 경고했습니다</translation>
    </message>
    <message>
        <source>The program of this saved run cannot be read, so only its slices are shown</source>
        <translation>이 저장된 실행의 프로그램을 읽을 수 없어 슬라이스만 표시합니다</translation>
    </message>
    <message>
        <source>The recorder dropped packets, and those that depend on them were left out</source>
        <translation>기록기가 패킷을 버렸으며 이에 의존하는 패킷은 제외했습니다</translation>
    </message>
    <message>
        <source>The wall clock was set by %1 during the recording, so later operators may be that far off.</source>
        <translation>기록 중에 시스템 시계가 %1만큼 조정되어 이후의 연산자가 그만큼 어긋날 수 있습니다.</translation>
    </message>
    <message>
        <source>Times are on a clock that the file does not relate to the others</source>
        <translation>파일에 다른 시계와의 관계가 없는 시계로 잰 시각이 있습니다</translation>
    </message>
    <message>
        <source>Unexpected argument &apos;%1&apos;.</source>
        <translation>예상하지 못한 인수 &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Unexpected value after &apos;%1&apos;.</source>
        <translation>&apos;%1&apos; 뒤에 예상하지 못한 값이 있습니다.</translation>
    </message>
    <message>
        <source>Unknown option &apos;%1&apos;.</source>
        <translation>알 수 없는 옵션 &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>Values such as NaN or inf are not JSON, and were kept as text</source>
        <translation>NaN이나 inf 같은 값은 JSON이 아니므로 텍스트로 유지했습니다</translation>
    </message>
    <message>
        <source>[%1] cannot be reshaped to [%2]</source>
        <translation>[%1]을(를) [%2](으)로 reshape할 수 없습니다</translation>
    </message>
    <message>
        <source>[%1] is not an order of %2 axes</source>
        <translation>[%1]은(는) 축 %2개의 순열이 아닙니다</translation>
    </message>
    <message>
        <source>a baseline must be a saved run</source>
        <translation>베이스라인은 저장된 실행이어야 합니다</translation>
    </message>
    <message>
        <source>a binding must be inside an R.function</source>
        <translation>바인딩은 R.function 안에 있어야 합니다</translation>
    </message>
    <message>
        <source>a block of %1 threads has more than %2</source>
        <translation>블록의 스레드가 %1개로 %2개를 넘습니다</translation>
    </message>
    <message>
        <source>a block&apos;s view</source>
        <translation>블록의 뷰</translation>
    </message>
    <message>
        <source>a bound</source>
        <translation>경계</translation>
    </message>
    <message>
        <source>a branch must be directly inside R.If</source>
        <translation>분기는 R.If 바로 안에 있어야 합니다</translation>
    </message>
    <message>
        <source>a branch must end by assigning a tensor or a tuple</source>
        <translation>분기는 텐서나 튜플의 대입으로 끝나야 합니다</translation>
    </message>
    <message>
        <source>a branch must end with an assignment</source>
        <translation>분기는 대입으로 끝나야 합니다</translation>
    </message>
    <message>
        <source>a buffer</source>
        <translation>버퍼</translation>
    </message>
    <message>
        <source>a buffer&apos;s layout may not depend on %1 on a GPU</source>
        <translation>GPU에서는 버퍼의 레이아웃이 %1에 의존할 수 없습니다</translation>
    </message>
    <message>
        <source>a causal mask is not defined unless each new key has a query</source>
        <translation>인과 마스크는 새 키마다 쿼리가 있어야만 정의됩니다</translation>
    </message>
    <message>
        <source>a chain of dependent %1</source>
        <translation>서로 의존하는 %1의 사슬</translation>
    </message>
    <message>
        <source>a condition must be a number</source>
        <translation>조건은 숫자여야 합니다</translation>
    </message>
    <message>
        <source>a condition must be one value, but is %1</source>
        <translation>조건은 값 하나여야 하는데 %E1입니다</translation>
    </message>
    <message>
        <source>a condition, a bound or an axis cannot be a vector</source>
        <translation>조건, 경계, 축은 벡터일 수 없습니다</translation>
    </message>
    <message>
        <source>a conditional</source>
        <translation>조건문</translation>
    </message>
    <message>
        <source>a conditional T.realize is not supported</source>
        <translation>조건부 T.realize는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>a conditional allocation is not supported</source>
        <translation>조건부 할당은 지원하지 않습니다</translation>
    </message>
    <message>
        <source>a conditional must be outside dataflow, and both branches must end by assigning the same name</source>
        <translation>조건문은 dataflow 밖에 있어야 하고 두 분기는 같은 이름에 대한 대입으로 끝나야 합니다</translation>
    </message>
    <message>
        <source>a conditional needs both branches</source>
        <translation>조건문에는 두 분기가 모두 필요합니다</translation>
    </message>
    <message>
        <source>a constant integer</source>
        <translation>정수 상수</translation>
    </message>
    <message>
        <source>a dictionary</source>
        <translation>딕셔너리</translation>
    </message>
    <message>
        <source>a factor must be a whole number in digits, of at most seven, and %1 is not</source>
        <translation>인자는 최대 일곱 자리 숫자로 쓴 정수여야 하는데 %1은(는) 그렇지 않습니다</translation>
    </message>
    <message>
        <source>a frame is out of place, or has no such file</source>
        <translation>위치가 잘못되었거나 없는 파일을 가리키는 프레임이 있습니다</translation>
    </message>
    <message>
        <source>a function has no such module or frame</source>
        <translation>없는 모듈이나 프레임을 가리키는 함수가 있습니다</translation>
    </message>
    <message>
        <source>a graph is replayed whole, so its run cannot be serialised</source>
        <translation>그래프는 통째로 리플레이되므로 호출마다 대기하며 실행할 수 없습니다</translation>
    </message>
    <message>
        <source>a handle or a string is not a number</source>
        <translation>핸들이나 문자열은 숫자가 아닙니다</translation>
    </message>
    <message>
        <source>a job</source>
        <translation>진행 중인 작업</translation>
    </message>
    <message>
        <source>a kernel cannot return a value: store it in a buffer</source>
        <translation>커널은 값을 반환할 수 없습니다. 버퍼에 저장하십시오</translation>
    </message>
    <message>
        <source>a kernel cannot return early on a GPU</source>
        <translation>GPU에서는 커널이 중간에 반환할 수 없습니다</translation>
    </message>
    <message>
        <source>a lambda</source>
        <translation>람다</translation>
    </message>
    <message>
        <source>a line does not end in a number</source>
        <translation>숫자로 끝나지 않는 줄이 있습니다</translation>
    </message>
    <message>
        <source>a line has more than %1, which is the limit</source>
        <translation>한도인 %1을(를) 넘는 줄이 있습니다</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>리스트</translation>
    </message>
    <message>
        <source>a list is too long</source>
        <translation>너무 긴 리스트가 있습니다</translation>
    </message>
    <message>
        <source>a loop on %1 inside a plain loop is not supported</source>
        <translation>일반 루프 안에 있는 %1 루프는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>a loop over %1 needs Python, which is never run</source>
        <translation>%1을(를) 도는 루프에는 Python이 필요한데 Python은 실행하지 않습니다</translation>
    </message>
    <message>
        <source>a loop&apos;s step must be positive</source>
        <translation>루프의 증분은 양수여야 합니다</translation>
    </message>
    <message>
        <source>a loop-level statement must be inside a T.prim_func</source>
        <translation>루프 수준의 문은 T.prim_func 안에 있어야 합니다</translation>
    </message>
    <message>
        <source>a mask of %1 is not supported</source>
        <translation>%1 마스크는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>a model</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>a model has no constants to define; use --dim</source>
        <translation>모델에는 정의할 상수가 없습니다. --dim을 쓰십시오</translation>
    </message>
    <message>
        <source>a model has no text to change; save one of its kernels with loopscope extract, and work on that</source>
        <translation>모델에는 바꿀 텍스트가 없습니다. loopscope extract로 커널 하나를 저장해 그것으로 작업하십시오</translation>
    </message>
    <message>
        <source>a name</source>
        <translation>이름</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>숫자</translation>
    </message>
    <message>
        <source>a number from %1 to %2</source>
        <translation>%1부터 %2까지의 수</translation>
    </message>
    <message>
        <source>a number is given for a tensor</source>
        <translation>텐서 자리에 숫자가 주어졌습니다</translation>
    </message>
    <message>
        <source>a parameter</source>
        <translation>매개변수</translation>
    </message>
    <message>
        <source>a part of %1 (%2) is read again for each iteration of %3, and does not stay in the %4 L%5 cache. That moves %6 in each call</source>
        <translation>%1의 일부(%2)를 %3의 반복마다 다시 읽는데 %4 L%5 캐시에 남아 있지 않습니다. 이 때문에 호출마다 %6을(를) 옮깁니다</translation>
    </message>
    <message>
        <source>a part of a buffer</source>
        <translation>버퍼의 일부</translation>
    </message>
    <message>
        <source>a peak must be a positive number, not %1</source>
        <translation>피크는 양수여야 합니다. 주어진 값: %1</translation>
    </message>
    <message>
        <source>a perf.data has samples, and no slices. Open it alone in the window, or use loopscope loops, flame, overview or compare</source>
        <translation>perf.data에는 샘플만 있고 슬라이스가 없습니다. 창에서 따로 열거나 loopscope loops, flame, overview 또는 compare를 쓰십시오</translation>
    </message>
    <message>
        <source>a place has no such function, loop or file</source>
        <translation>없는 함수, 루프 또는 파일을 가리키는 위치가 있습니다</translation>
    </message>
    <message>
        <source>a pointer</source>
        <translation>포인터</translation>
    </message>
    <message>
        <source>a profile has another unit than the first</source>
        <translation>첫 번째와 단위가 다른 프로파일이 있습니다</translation>
    </message>
    <message>
        <source>a program</source>
        <translation>프로그램</translation>
    </message>
    <message>
        <source>a program, and no other job</source>
        <translation>프로그램, 그리고 진행 중인 다른 작업이 없을 것</translation>
    </message>
    <message>
        <source>a recording</source>
        <translation>기록</translation>
    </message>
    <message>
        <source>a recording in progress</source>
        <translation>진행 중인 기록</translation>
    </message>
    <message>
        <source>a recording without a trace can be compared only with another recording</source>
        <translation>트레이스가 없는 기록은 다른 기록과만 비교할 수 있습니다</translation>
    </message>
    <message>
        <source>a reduction across %1 is not supported</source>
        <translation>%1에 걸친 리덕션은 지원하지 않습니다</translation>
    </message>
    <message>
        <source>a result cannot have 4 bits</source>
        <translation>결과는 4비트일 수 없습니다</translation>
    </message>
    <message>
        <source>a result of %1</source>
        <translation>%1의 결과</translation>
    </message>
    <message>
        <source>a row has more than %1, which is the limit</source>
        <translation>한도인 %1을(를) 넘는 행이 있습니다</translation>
    </message>
    <message>
        <source>a row has neither an id nor a time</source>
        <translation>id도 시각도 없는 행이 있습니다</translation>
    </message>
    <message>
        <source>a row has no times</source>
        <translation>시각이 없는 행이 있습니다</translation>
    </message>
    <message>
        <source>a row lacks cells</source>
        <translation>셀이 모자란 행이 있습니다</translation>
    </message>
    <message>
        <source>a run</source>
        <translation>실행</translation>
    </message>
    <message>
        <source>a run or a trace</source>
        <translation>실행 또는 트레이스</translation>
    </message>
    <message>
        <source>a sample has a frame that the file lacks</source>
        <translation>파일에 없는 프레임을 가리키는 샘플이 있습니다</translation>
    </message>
    <message>
        <source>a sample has a location that the file lacks</source>
        <translation>파일에 없는 위치를 가리키는 샘플이 있습니다</translation>
    </message>
    <message>
        <source>a sample has an impossible period</source>
        <translation>주기가 불가능한 샘플이 있습니다</translation>
    </message>
    <message>
        <source>a sample has an impossible time or period</source>
        <translation>시각이나 주기가 불가능한 샘플이 있습니다</translation>
    </message>
    <message>
        <source>a sample has no such place</source>
        <translation>없는 위치를 가리키는 샘플이 있습니다</translation>
    </message>
    <message>
        <source>a sample has no such stack</source>
        <translation>없는 스택을 가리키는 샘플이 있습니다</translation>
    </message>
    <message>
        <source>a sample has no such thread</source>
        <translation>없는 스레드를 가리키는 샘플이 있습니다</translation>
    </message>
    <message>
        <source>a sample lacks its value</source>
        <translation>값이 없는 샘플이 있습니다</translation>
    </message>
    <message>
        <source>a scalar</source>
        <translation>스칼라</translation>
    </message>
    <message>
        <source>a scalar in an R.function may use only integer arithmetic on sizes</source>
        <translation>R.function의 스칼라에는 크기에 대한 정수 연산만 쓸 수 있습니다</translation>
    </message>
    <message>
        <source>a script</source>
        <translation>스크립트</translation>
    </message>
    <message>
        <source>a script is a JSON object with a list of &quot;steps&quot;</source>
        <translation>스크립트는 &quot;steps&quot; 목록이 있는 JSON 객체입니다</translation>
    </message>
    <message>
        <source>a search in progress</source>
        <translation>진행 중인 탐색</translation>
    </message>
    <message>
        <source>a search needs the backend llvm: %1</source>
        <translation>탐색에는 llvm 백엔드가 필요합니다: %E1</translation>
    </message>
    <message>
        <source>a segment lacks its size</source>
        <translation>크기가 없는 세그먼트가 있습니다</translation>
    </message>
    <message>
        <source>a shape depends on the values of %1; give them with --input %1=FILE</source>
        <translation>shape이 %1의 값에 의존합니다. --input %1=FILE로 지정하십시오</translation>
    </message>
    <message>
        <source>a shape depends on values that only a run would give</source>
        <translation>shape이 실행해야만 알 수 있는 값에 의존합니다</translation>
    </message>
    <message>
        <source>a shared cache is not supported</source>
        <translation>공유 캐시는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>a size</source>
        <translation>크기</translation>
    </message>
    <message>
        <source>a size is divided by zero</source>
        <translation>크기를 0으로 나눕니다</translation>
    </message>
    <message>
        <source>a size is read from the shape heap before it is set</source>
        <translation>shape 힙의 크기를 설정하기 전에 읽습니다</translation>
    </message>
    <message>
        <source>a size may use only integer arithmetic on other sizes</source>
        <translation>크기에는 다른 크기에 대한 정수 연산만 쓸 수 있습니다</translation>
    </message>
    <message>
        <source>a slice</source>
        <translation>슬라이스</translation>
    </message>
    <message>
        <source>a slice has no column &apos;%1&apos;</source>
        <translation>슬라이스에는 &apos;%1&apos; 열이 없습니다</translation>
    </message>
    <message>
        <source>a slice that is a value needs a fixed length</source>
        <translation>값으로 쓰는 슬라이스는 길이가 고정되어야 합니다</translation>
    </message>
    <message>
        <source>a spreadsheet has rounded the timestamps, as in %1, so the durations are lost. Open the file that rocprofv3 wrote</source>
        <translation>스프레드시트가 타임스탬프를 %1처럼 반올림해 지속 시간이 사라졌습니다. rocprofv3가 만든 파일을 여십시오</translation>
    </message>
    <message>
        <source>a stack of the samples does not follow its caller</source>
        <translation>샘플의 스택이 호출자 뒤에 오지 않습니다</translation>
    </message>
    <message>
        <source>a statement inside T.If must be in T.Then or T.Else</source>
        <translation>T.If 안의 문은 T.Then이나 T.Else에 있어야 합니다</translation>
    </message>
    <message>
        <source>a stride</source>
        <translation>스트라이드</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>문자열</translation>
    </message>
    <message>
        <source>a table without start times is no timeline, and is exported only as .csv</source>
        <translation>시작 시각이 없는 표는 타임라인이 아니므로 .csv로만 내보낼 수 있습니다</translation>
    </message>
    <message>
        <source>a tensor</source>
        <translation>텐서</translation>
    </message>
    <message>
        <source>a tensor in the metadata has a type that cannot be run</source>
        <translation>메타데이터에 실행할 수 없는 타입의 텐서가 있습니다</translation>
    </message>
    <message>
        <source>a tensor in the metadata is damaged</source>
        <translation>메타데이터의 텐서가 손상되었습니다</translation>
    </message>
    <message>
        <source>a tensor is not a tuple</source>
        <translation>텐서는 튜플이 아닙니다</translation>
    </message>
    <message>
        <source>a tensor of %1 dimensions has no axis %2</source>
        <translation>%1차원 텐서에는 축 %2이(가) 없습니다</translation>
    </message>
    <message>
        <source>a tensor of shape [%1] has more than %2 elements, which is the limit</source>
        <translation>shape이 [%1]인 텐서는 원소가 한도인 %2개를 넘습니다</translation>
    </message>
    <message>
        <source>a tensor would have the shape [%1]</source>
        <translation>텐서의 shape이 [%1]이(가) 됩니다</translation>
    </message>
    <message>
        <source>a tensor, a tuple or a number</source>
        <translation>텐서, 튜플 또는 숫자</translation>
    </message>
    <message>
        <source>a text</source>
        <translation>텍스트</translation>
    </message>
    <message>
        <source>a text or a list of texts</source>
        <translation>텍스트 또는 텍스트 목록</translation>
    </message>
    <message>
        <source>a thread that has not been launched</source>
        <translation>아직 시작되지 않은 스레드</translation>
    </message>
    <message>
        <source>a thread that records each time as a step from the last may be early from there on</source>
        <translation>시각을 직전과의 차이로 기록하는 스레드는 그 뒤로 시각이 이를 수 있습니다</translation>
    </message>
    <message>
        <source>a time with a unit, such as &quot;1.5ms&quot;</source>
        <translation>&quot;1.5ms&quot;처럼 단위가 있는 시간</translation>
    </message>
    <message>
        <source>a timeline</source>
        <translation>타임라인</translation>
    </message>
    <message>
        <source>a trace</source>
        <translation>트레이스</translation>
    </message>
    <message>
        <source>a trace or a run</source>
        <translation>트레이스 또는 실행</translation>
    </message>
    <message>
        <source>a tuple</source>
        <translation>튜플</translation>
    </message>
    <message>
        <source>a tuple is given for a tensor</source>
        <translation>텐서 자리에 튜플이 주어졌습니다</translation>
    </message>
    <message>
        <source>a type</source>
        <translation>타입</translation>
    </message>
    <message>
        <source>a value here has no known type</source>
        <translation>여기에 타입을 알 수 없는 값이 있습니다</translation>
    </message>
    <message>
        <source>a variable</source>
        <translation>변수</translation>
    </message>
    <message>
        <source>a vector needs a fixed number of lanes, from 1 to %1</source>
        <translation>벡터의 레인 수는 1부터 %1 사이로 고정되어야 합니다</translation>
    </message>
    <message>
        <source>a weight is negative, too large or missing</source>
        <translation>음수이거나 너무 크거나 빠진 가중치가 있습니다</translation>
    </message>
    <message>
        <source>a weight of %1</source>
        <translation>%1의 가중치</translation>
    </message>
    <message>
        <source>a whole number from %1 to %2</source>
        <translation>%1부터 %2까지의 정수</translation>
    </message>
    <message>
        <source>a window of %1 does not fit an axis of %2</source>
        <translation>크기 %1인 윈도가 길이 %2인 축에 들어가지 않습니다</translation>
    </message>
    <message>
        <source>a window_size is not supported</source>
        <translation>window_size는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>after the last sample</source>
        <translation>마지막 샘플 이후</translation>
    </message>
    <message>
        <source>after these steps, %1</source>
        <translation>이 단계들을 적용하면 %T1</translation>
    </message>
    <message>
        <source>all after a record of no size</source>
        <translation>크기가 0인 레코드 이후 전부</translation>
    </message>
    <message>
        <source>all of %1 (%2) is read again for each iteration of %3, and does not stay in the %4 L%5 cache. That moves %6 in each call</source>
        <translation>%1 전체(%2)를 %3의 반복마다 다시 읽는데 %4 L%5 캐시에 남아 있지 않습니다. 이 때문에 호출마다 %6을(를) 옮깁니다</translation>
    </message>
    <message>
        <source>all that follows some invalid JSON</source>
        <translation>잘못된 JSON 이후 전부</translation>
    </message>
    <message>
        <source>an axis</source>
        <translation>축</translation>
    </message>
    <message>
        <source>an axis is given twice</source>
        <translation>같은 축이 두 번 주어졌습니다</translation>
    </message>
    <message>
        <source>an axis needs an extent, or a start and an end</source>
        <translation>축에는 길이 또는 시작과 끝이 필요합니다</translation>
    </message>
    <message>
        <source>an axis of %1 cannot be resized to %2</source>
        <translation>길이 %1인 축의 크기를 %2(으)로 바꿀 수 없습니다</translation>
    </message>
    <message>
        <source>an axis of %1 has no %2 elements</source>
        <translation>길이 %1인 축에는 원소 %2개가 없습니다</translation>
    </message>
    <message>
        <source>an axis of %1 has no %2 sections</source>
        <translation>길이 %1인 축은 %2개 구간으로 나눌 수 없습니다</translation>
    </message>
    <message>
        <source>an axis of %1 has no elements %2 to %3</source>
        <translation>길이 %1인 축에는 원소 %2부터 %3까지가 없습니다</translation>
    </message>
    <message>
        <source>an event closes a frame that is not the innermost</source>
        <translation>가장 안쪽이 아닌 프레임을 닫는 이벤트가 있습니다</translation>
    </message>
    <message>
        <source>an event has no name</source>
        <translation>이름이 없는 이벤트가 있습니다</translation>
    </message>
    <message>
        <source>an event lacks its address or its size</source>
        <translation>주소나 크기가 없는 이벤트가 있습니다</translation>
    </message>
    <message>
        <source>an event lacks its time or its frame</source>
        <translation>시각이나 프레임이 없는 이벤트가 있습니다</translation>
    </message>
    <message>
        <source>an expression</source>
        <translation>식</translation>
    </message>
    <message>
        <source>an expression of %1</source>
        <translation>%1 타입의 식</translation>
    </message>
    <message>
        <source>an extent</source>
        <translation>길이</translation>
    </message>
    <message>
        <source>an indented block</source>
        <translation>들여쓴 블록</translation>
    </message>
    <message>
        <source>an index</source>
        <translation>인덱스</translation>
    </message>
    <message>
        <source>an input of %1</source>
        <translation>%1의 입력</translation>
    </message>
    <message>
        <source>an iteration needs %1 cycles instead of %2, by LLVM&apos;s model</source>
        <translation>LLVM 모델 기준으로 반복 한 번에 %2 사이클 대신 %1 사이클이 듭니다</translation>
    </message>
    <message>
        <source>an offset</source>
        <translation>오프셋</translation>
    </message>
    <message>
        <source>an opcode lacks its mark</source>
        <translation>마크가 없는 opcode가 있습니다</translation>
    </message>
    <message>
        <source>an opcode lacks its operands</source>
        <translation>피연산자가 없는 opcode가 있습니다</translation>
    </message>
    <message>
        <source>an open file</source>
        <translation>열려 있는 파일</translation>
    </message>
    <message>
        <source>an unknown value</source>
        <translation>알 수 없는 값</translation>
    </message>
    <message>
        <source>antialiasing is not supported</source>
        <translation>안티에일리어싱은 지원하지 않습니다</translation>
    </message>
    <message>
        <source>any iteration may fail the assertion, so make the test in a loop of its own, or once after this one</source>
        <translation>어느 반복에서든 어설션이 실패할 수 있으므로 검사를 별도의 루프에서 하거나 이 루프 뒤에서 한 번만 하십시오</translation>
    </message>
    <message>
        <source>any iteration may leave the loop, so do a whole vector&apos;s worth of them between the tests</source>
        <translation>어느 반복에서든 루프를 벗어날 수 있으므로 검사 사이에 벡터 하나 분량의 반복을 수행하십시오</translation>
    </message>
    <message>
        <source>assertion failed</source>
        <translation>어설션이 실패했습니다</translation>
    </message>
    <message>
        <source>assertion failed: %1</source>
        <translation>어설션이 실패했습니다: %1</translation>
    </message>
    <message>
        <source>attaching needs perf events: %1</source>
        <translation>프로세스에 연결하려면 perf 이벤트가 필요합니다: %E1</translation>
    </message>
    <message>
        <source>blockIdx.%1 has the extent %2, and cannot have one over %3</source>
        <translation>blockIdx.%1의 길이가 %2인데 %3을(를) 넘을 수 없습니다</translation>
    </message>
    <message>
        <source>both branches must end by assigning the same name</source>
        <translation>두 분기는 같은 이름에 대한 대입으로 끝나야 합니다</translation>
    </message>
    <message>
        <source>brackets are nested more than %1 deep</source>
        <translation>괄호가 %1단계를 넘게 중첩되었습니다</translation>
    </message>
    <message>
        <source>break, continue and return can leave only loops that run in order</source>
        <translation>break, continue, return은 순서대로 실행되는 루프만 벗어날 수 있습니다</translation>
    </message>
    <message>
        <source>call a vector form of the function, as compilers do with -ffast-math and libmvec or SLEEF, or compute it less often</source>
        <translation>컴파일러가 -ffast-math와 libmvec 또는 SLEEF로 하듯이 함수의 벡터 버전을 호출하거나 계산 횟수를 줄이십시오</translation>
    </message>
    <message>
        <source>calls are nested more than %1 deep: %2 may recurse without end</source>
        <translation>호출이 %1단계를 넘게 중첩되었습니다. %2이(가) 끝없이 재귀하는 것일 수 있습니다</translation>
    </message>
    <message>
        <source>cannot apply &apos;%1&apos;: %2</source>
        <translation>&apos;%1&apos;을(를) 적용할 수 없습니다: %E2</translation>
    </message>
    <message>
        <source>cannot compress the file: %1</source>
        <translation>파일을 압축할 수 없습니다: %E1</translation>
    </message>
    <message>
        <source>cannot copy the database to the temporary folder: %1</source>
        <translation>데이터베이스를 임시 폴더로 복사할 수 없습니다: %1</translation>
    </message>
    <message>
        <source>cannot make the folder %1</source>
        <translation>폴더 %1을(를) 만들 수 없습니다</translation>
    </message>
    <message>
        <source>cannot make the folder: %1</source>
        <translation>폴더를 만들 수 없습니다: %1</translation>
    </message>
    <message>
        <source>cannot make the timer&apos;s buffer %1: %2</source>
        <translation>타이머의 버퍼 %1을(를) 만들 수 없습니다: %2</translation>
    </message>
    <message>
        <source>cannot read the file: %1</source>
        <translation>파일을 읽을 수 없습니다: %1</translation>
    </message>
    <message>
        <source>cannot read the folder: %1</source>
        <translation>폴더를 읽을 수 없습니다: %1</translation>
    </message>
    <message>
        <source>cannot record: %1</source>
        <translation>기록할 수 없습니다: %E1</translation>
    </message>
    <message>
        <source>cannot start the command: %1</source>
        <translation>명령을 시작할 수 없습니다: %1</translation>
    </message>
    <message>
        <source>cannot write the file: %1</source>
        <translation>파일을 쓸 수 없습니다: %1</translation>
    </message>
    <message>
        <source>cannot write the file: it is a folder, or its folder does not exist</source>
        <translation>파일을 쓸 수 없습니다. 폴더이거나 상위 폴더가 없습니다</translation>
    </message>
    <message>
        <source>cannot write the file: its symbolic links form a loop</source>
        <translation>파일을 쓸 수 없습니다. 심볼릭 링크가 순환합니다</translation>
    </message>
    <message>
        <source>cannot write to standard output: %1</source>
        <translation>표준 출력에 쓸 수 없습니다: %1</translation>
    </message>
    <message>
        <source>choose a kernel with --function: %1</source>
        <translation>--function으로 커널을 고르십시오: %1</translation>
    </message>
    <message>
        <source>choose one of --json and --markdown</source>
        <translation>--json과 --markdown 중 하나만 고르십시오</translation>
    </message>
    <message>
        <source>compare takes two traces, runs or folders</source>
        <translation>compare에는 트레이스, 실행 또는 폴더 두 개가 필요합니다</translation>
    </message>
    <message>
        <source>compute each part of %1 just before it is used</source>
        <translation>%1의 각 부분을 쓰기 직전에 계산하십시오</translation>
    </message>
    <message>
        <source>copies that involve no GPU</source>
        <translation>GPU와 무관한 복사</translation>
    </message>
    <message>
        <source>cropping is not supported</source>
        <translation>크롭은 지원하지 않습니다</translation>
    </message>
    <message>
        <source>deal the iterations out in turn, so that each thread gets some of each size</source>
        <translation>반복을 돌아가며 나눠 주어 스레드마다 여러 크기의 반복을 고루 맡게 하십시오</translation>
    </message>
    <message>
        <source>demo needs --out DIR</source>
        <translation>demo에는 --out DIR이 필요합니다</translation>
    </message>
    <message>
        <source>division by zero</source>
        <translation>0으로 나누었습니다</translation>
    </message>
    <message>
        <source>dot failed: %1</source>
        <translation>dot이 실패했습니다: %1</translation>
    </message>
    <message>
        <source>each %1 waits for the one before. %2</source>
        <translation>각 %1이(가) 앞의 것을 기다립니다. %T2</translation>
    </message>
    <message>
        <source>each gets one stretch of iterations whose work differs</source>
        <translation>스레드마다 연속된 반복 구간을 하나씩 맡는데 구간별 작업량이 다릅니다</translation>
    </message>
    <message>
        <source>each index in %1 must be the variable of a loop from 0; move a producer before you split it</source>
        <translation>%T1의 각 인덱스는 0에서 시작하는 루프의 변수여야 합니다. 생산자는 분할하기 전에 옮기십시오</translation>
    </message>
    <message>
        <source>each load gives the address of the next, so follow several such chains at once, or store the elements in the order in which they are visited</source>
        <translation>각 로드가 다음 로드의 주소를 주므로 이런 사슬 여러 개를 동시에 따라가거나 원소를 방문 순서대로 저장하십시오</translation>
    </message>
    <message>
        <source>each loop must be the next one inside the one before</source>
        <translation>각 루프는 앞 루프의 바로 안쪽 루프여야 합니다</translation>
    </message>
    <message>
        <source>each of &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 각각</translation>
    </message>
    <message>
        <source>each output of R.call_tir must be a tensor with a shape and a dtype</source>
        <translation>R.call_tir의 출력은 모두 shape과 dtype이 있는 텐서여야 합니다</translation>
    </message>
    <message>
        <source>each thread needs its own copy of the %1 buffer %2, which needs a GPU</source>
        <translation>스레드마다 %1 버퍼 %2의 사본이 있어야 하므로 GPU가 필요합니다</translation>
    </message>
    <message>
        <source>each trip builds its vectors from %1 loads of single elements</source>
        <translation>한 바퀴마다 단일 원소 로드 %1번으로 벡터를 만듭니다</translation>
    </message>
    <message>
        <source>each trip has %1 gather or scatter instructions, which move one element at a time</source>
        <translation>한 바퀴마다 원소를 하나씩 옮기는 gather 또는 scatter 명령어가 %1개 있습니다</translation>
    </message>
    <message>
        <source>each trip of the machine code has %1</source>
        <translation>기계어 한 바퀴마다 %1이(가) 있습니다</translation>
    </message>
    <message>
        <source>each trip of the machine code has %1. %2</source>
        <translation>기계어 한 바퀴마다 %1이(가) 있습니다. %T2</translation>
    </message>
    <message>
        <source>each trip stores %1 vector registers to the stack and reads %2 back, beside %3 vector operations</source>
        <translation>한 바퀴마다 벡터 연산 %3개 외에 벡터 레지스터 %1개를 스택에 저장하고 %2개를 다시 읽습니다</translation>
    </message>
    <message>
        <source>ending a capture</source>
        <translation>캡처 종료</translation>
    </message>
    <message>
        <source>entries that are not objects</source>
        <translation>객체가 아닌 항목</translation>
    </message>
    <message>
        <source>exit status %1</source>
        <translation>종료 코드 %1</translation>
    </message>
    <message>
        <source>expected %1 values, but found %2</source>
        <translation>값 %1개가 와야 하는데 %E2이(가) 있습니다</translation>
    </message>
    <message>
        <source>expected %1, but found %2</source>
        <translation>%T1이(가) 와야 하는데 %E2이(가) 있습니다</translation>
    </message>
    <message>
        <source>export needs -o OUT</source>
        <translation>export에는 -o OUT이 필요합니다</translation>
    </message>
    <message>
        <source>folded stacks</source>
        <translation>접힌 스택</translation>
    </message>
    <message>
        <source>frame %1 is out of place</source>
        <translation>프레임 %1의 위치가 잘못되었습니다</translation>
    </message>
    <message>
        <source>give at least one --step, or --list LOOP for the steps on a loop</source>
        <translation>--step을 하나 이상 지정하거나 --list LOOP로 루프에 쓸 수 있는 단계를 보십시오</translation>
    </message>
    <message>
        <source>give the threads more iterations, by fusing the loop with the next</source>
        <translation>루프를 다음 루프와 융합해 스레드에 더 많은 반복을 주십시오</translation>
    </message>
    <message>
        <source>if the arguments never overlap, say so with T.func_attr({&quot;tir.noalias&quot;: True})</source>
        <translation>인수가 겹치는 일이 없다면 T.func_attr({&quot;tir.noalias&quot;: True})로 알리십시오</translation>
    </message>
    <message>
        <source>in TVM the block already reads a copy</source>
        <translation>TVM에서는 블록이 이미 사본을 읽습니다</translation>
    </message>
    <message>
        <source>in TVM the lanes of a vector would share one buffer</source>
        <translation>TVM에서는 벡터의 레인들이 버퍼 하나를 공유하게 됩니다</translation>
    </message>
    <message>
        <source>in TVM the loop is still a reduction</source>
        <translation>TVM에서는 이 루프가 여전히 리덕션입니다</translation>
    </message>
    <message>
        <source>in its %1, at node %2: %3</source>
        <translation>%1의 노드 %2에서: %E3</translation>
    </message>
    <message>
        <source>in the script for TVM, %1</source>
        <translation>TVM용 스크립트에서 %T1</translation>
    </message>
    <message>
        <source>in training mode it is random, which is not supported</source>
        <translation>학습 모드에서는 무작위로 동작하므로 지원하지 않습니다</translation>
    </message>
    <message>
        <source>input_forget is not supported</source>
        <translation>input_forget은 지원하지 않습니다</translation>
    </message>
    <message>
        <source>instantiating a graph</source>
        <translation>그래프 인스턴스화</translation>
    </message>
    <message>
        <source>integer division by zero</source>
        <translation>정수를 0으로 나누었습니다</translation>
    </message>
    <message>
        <source>it adds items to something that cannot hold them</source>
        <translation>항목을 담을 수 없는 것에 항목을 추가합니다</translation>
    </message>
    <message>
        <source>it can dequantise only integers</source>
        <translation>정수만 역양자화할 수 있습니다</translation>
    </message>
    <message>
        <source>it can quantise only to integers</source>
        <translation>정수로만 양자화할 수 있습니다</translation>
    </message>
    <message>
        <source>it cannot add to a result</source>
        <translation>결과에 더할 수 없습니다</translation>
    </message>
    <message>
        <source>it cannot be proved that each iteration of %1 would compute, from the start, every element that %2 needs</source>
        <translation>%1의 각 반복이 %T2에 필요한 모든 원소를 처음부터 계산한다는 것을 증명할 수 없습니다</translation>
    </message>
    <message>
        <source>it did not initialise</source>
        <translation>초기화되지 않았습니다</translation>
    </message>
    <message>
        <source>it does not support float16</source>
        <translation>float16을 지원하지 않습니다</translation>
    </message>
    <message>
        <source>it does not support layout changes</source>
        <translation>레이아웃 변경을 지원하지 않습니다</translation>
    </message>
    <message>
        <source>it does not support shapes known only at run time</source>
        <translation>실행 시에야 알 수 있는 shape을 지원하지 않습니다</translation>
    </message>
    <message>
        <source>it has %1 steps, and from 1 to %2 are supported</source>
        <translation>타임 스텝이 %1개인데 1개부터 %2개까지만 지원합니다</translation>
    </message>
    <message>
        <source>it has been deleted, or cannot be read</source>
        <translation>삭제되었거나 읽을 수 없습니다</translation>
    </message>
    <message>
        <source>it has been rebuilt since it ran, and its build id differs</source>
        <translation>실행 후에 다시 빌드되어 빌드 ID가 다릅니다</translation>
    </message>
    <message>
        <source>it has been written to since it ran, and no build id was recorded</source>
        <translation>실행 후에 수정되었고 빌드 ID가 기록되지 않았습니다</translation>
    </message>
    <message>
        <source>it has no activation but clipping</source>
        <translation>클리핑 외의 활성화 함수가 없습니다</translation>
    </message>
    <message>
        <source>it has no array called %1; it has %2</source>
        <translation>배열 %1이(가) 없습니다. 있는 것: %2</translation>
    </message>
    <message>
        <source>it has no name for a layout that it chose</source>
        <translation>자신이 고른 레이아웃에 이름이 없습니다</translation>
    </message>
    <message>
        <source>it has no optimised code for this call</source>
        <translation>이 호출에 최적화된 코드가 없습니다</translation>
    </message>
    <message>
        <source>it has no slices to compare</source>
        <translation>비교할 슬라이스가 없습니다</translation>
    </message>
    <message>
        <source>it has no value</source>
        <translation>값이 없습니다</translation>
    </message>
    <message>
        <source>it has nothing to join</source>
        <translation>이을 것이 없습니다</translation>
    </message>
    <message>
        <source>it has over %1 events, which is the limit</source>
        <translation>이벤트가 한도인 %1개를 넘습니다</translation>
    </message>
    <message>
        <source>it has over %1 of records, which is the limit</source>
        <translation>레코드가 한도인 %1을(를) 넘습니다</translation>
    </message>
    <message>
        <source>it is damaged</source>
        <translation>손상되었습니다</translation>
    </message>
    <message>
        <source>it is in code that needs Python</source>
        <translation>Python이 필요한 코드 안에 있습니다</translation>
    </message>
    <message>
        <source>it is missing</source>
        <translation>빠져 있습니다</translation>
    </message>
    <message>
        <source>it is not a whole recording</source>
        <translation>온전한 기록이 아닙니다</translation>
    </message>
    <message>
        <source>it is not an ELF file</source>
        <translation>ELF 파일이 아닙니다</translation>
    </message>
    <message>
        <source>it is not available</source>
        <translation>사용할 수 없습니다</translation>
    </message>
    <message>
        <source>it is part of a cycle</source>
        <translation>순환의 일부입니다</translation>
    </message>
    <message>
        <source>it is supported only where the output&apos;s size divides the input&apos;s</source>
        <translation>출력 크기가 입력 크기의 약수일 때만 지원합니다</translation>
    </message>
    <message>
        <source>it is supported only with center and scale</source>
        <translation>center와 scale이 있을 때만 지원합니다</translation>
    </message>
    <message>
        <source>it keeps in registers what each trip now stores %1 times</source>
        <translation>지금은 한 바퀴마다 %1번 저장하는 값을 레지스터에 둡니다</translation>
    </message>
    <message>
        <source>it lacks %1</source>
        <translation>%1이(가) 없습니다</translation>
    </message>
    <message>
        <source>it multiplies by a matrix, where an engine would use a fast Fourier transform</source>
        <translation>엔진이라면 고속 푸리에 변환을 쓸 곳에서 행렬을 곱합니다</translation>
    </message>
    <message>
        <source>it multiplies in float32, where its accuracy_level lets an engine use int8</source>
        <translation>accuracy_level에 따르면 엔진이 int8을 쓸 수 있는데 float32로 곱합니다</translation>
    </message>
    <message>
        <source>it multiplies only 8-bit integers, with zero points of their own types</source>
        <translation>8비트 정수만 곱하며 영점도 같은 타입이어야 합니다</translation>
    </message>
    <message>
        <source>it needs %1</source>
        <translation>필요한 것: %T1</translation>
    </message>
    <message>
        <source>it needs %1, which is not supported</source>
        <translation>%1이(가) 필요한데 지원하지 않습니다</translation>
    </message>
    <message>
        <source>it needs a count for each axis</source>
        <translation>축마다 횟수가 필요합니다</translation>
    </message>
    <message>
        <source>it needs a size or a scale for each axis</source>
        <translation>축마다 크기나 배율이 필요합니다</translation>
    </message>
    <message>
        <source>it needs a start, an end and a step other than 0 for each axis</source>
        <translation>축마다 시작, 끝, 0이 아닌 증분이 필요합니다</translation>
    </message>
    <message>
        <source>it needs an angle for each pair of the features that it turns</source>
        <translation>회전하는 특징 쌍마다 각도가 필요합니다</translation>
    </message>
    <message>
        <source>it needs four dimensions and a positive block size</source>
        <translation>4차원과 양수의 블록 크기가 필요합니다</translation>
    </message>
    <message>
        <source>it needs images of four dimensions, and four numbers for each region</source>
        <translation>4차원 이미지와 영역마다 숫자 네 개가 필요합니다</translation>
    </message>
    <message>
        <source>it needs one length for each sequence</source>
        <translation>시퀀스마다 길이가 하나씩 필요합니다</translation>
    </message>
    <message>
        <source>it needs steps</source>
        <translation>필요한 것: 스케줄 단계</translation>
    </message>
    <message>
        <source>it needs two pads for each axis</source>
        <translation>축마다 패딩이 두 개 필요합니다</translation>
    </message>
    <message>
        <source>it recognises no product, convolution or pooling here</source>
        <translation>여기서 곱, 합성곱, 풀링을 인식하지 못합니다</translation>
    </message>
    <message>
        <source>it refers to a value that it has not stored</source>
        <translation>저장하지 않은 값을 참조합니다</translation>
    </message>
    <message>
        <source>it runs only ONNX models</source>
        <translation>ONNX 모델만 실행합니다</translation>
    </message>
    <message>
        <source>it runs only products, and plain convolutions without groups</source>
        <translation>곱과 그룹이 없는 일반 합성곱만 실행합니다</translation>
    </message>
    <message>
        <source>it runs only whole ONNX models</source>
        <translation>ONNX 모델 전체만 실행합니다</translation>
    </message>
    <message>
        <source>it stores a value out of order</source>
        <translation>값을 순서에 맞지 않게 저장합니다</translation>
    </message>
    <message>
        <source>it vectorises this loop</source>
        <translation>이 루프를 벡터화합니다</translation>
    </message>
    <message>
        <source>it was overwritten during the recording</source>
        <translation>기록 중에 덮어써졌습니다</translation>
    </message>
    <message>
        <source>it was recorded on %1, and Loopscope reads only the code of x86-64</source>
        <translation>%1에서 기록되었는데 Loopscope는 x86-64 코드만 읽습니다</translation>
    </message>
    <message>
        <source>it would have %1 elements</source>
        <translation>원소가 %1개가 됩니다</translation>
    </message>
    <message>
        <source>its %1 &apos;%2&apos; is not supported</source>
        <translation>%1 &apos;%2&apos;은(는) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>its JSON ends, or is invalid, before its list does</source>
        <translation>목록이 끝나기 전에 JSON이 끝나거나 잘못되었습니다</translation>
    </message>
    <message>
        <source>its angles do not fit %1</source>
        <translation>각도가 %1와(과) 맞지 않습니다</translation>
    </message>
    <message>
        <source>its argument &apos;%1&apos; must be one number</source>
        <translation>인수 &apos;%1&apos;은(는) 숫자 하나여야 합니다</translation>
    </message>
    <message>
        <source>its argument &apos;%1&apos; must be one tensor</source>
        <translation>인수 &apos;%1&apos;은(는) 텐서 하나여야 합니다</translation>
    </message>
    <message>
        <source>its attribute %1 has the wrong type</source>
        <translation>속성 %1의 타입이 잘못되었습니다</translation>
    </message>
    <message>
        <source>its attribute %1 is not supported</source>
        <translation>속성 %1은(는) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>its attribute %1 must be one number</source>
        <translation>속성 %1은(는) 숫자 하나여야 합니다</translation>
    </message>
    <message>
        <source>its axes must be in order</source>
        <translation>축이 순서대로여야 합니다</translation>
    </message>
    <message>
        <source>its block size must be positive</source>
        <translation>블록 크기는 양수여야 합니다</translation>
    </message>
    <message>
        <source>its cache does not fit its heads</source>
        <translation>캐시가 헤드와 맞지 않습니다</translation>
    </message>
    <message>
        <source>its causal_mask &apos;%1&apos; is not supported</source>
        <translation>causal_mask &apos;%1&apos;은(는) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>its clock cannot be related to that of the samples</source>
        <translation>시계를 샘플의 시계와 맞출 수 없습니다</translation>
    </message>
    <message>
        <source>its code is not for x86-64</source>
        <translation>x86-64용 코드가 아닙니다</translation>
    </message>
    <message>
        <source>its data is %1, and its updates are %2</source>
        <translation>데이터는 %1인데 업데이트는 %2입니다</translation>
    </message>
    <message>
        <source>its equation does not have a term for each input</source>
        <translation>수식에 입력마다 항이 하나씩 있지 않습니다</translation>
    </message>
    <message>
        <source>its frames do not fit %1</source>
        <translation>프레임이 %1와(과) 맞지 않습니다</translation>
    </message>
    <message>
        <source>its function %1 calls itself, or expands to over %2 nodes</source>
        <translation>함수 %1이(가) 자신을 호출하거나 노드 %2개를 넘게 펼쳐집니다</translation>
    </message>
    <message>
        <source>its grid does not fit %1</source>
        <translation>그리드가 %1와(과) 맞지 않습니다</translation>
    </message>
    <message>
        <source>its index_map may only reorder the axes</source>
        <translation>index_map은 축의 순서만 바꿀 수 있습니다</translation>
    </message>
    <message>
        <source>its index_map must be a lambda</source>
        <translation>index_map은 lambda여야 합니다</translation>
    </message>
    <message>
        <source>its indices are larger than its data on axis %1</source>
        <translation>축 %1에서 인덱스가 데이터보다 큽니다</translation>
    </message>
    <message>
        <source>its input %1 is missing</source>
        <translation>입력 %1이(가) 없습니다</translation>
    </message>
    <message>
        <source>its inputs and attributes do not fit each other</source>
        <translation>입력과 속성이 서로 맞지 않습니다</translation>
    </message>
    <message>
        <source>its inputs are %1 and %2</source>
        <translation>입력이 %1와(과) %2입니다</translation>
    </message>
    <message>
        <source>its instructions work on %1 bits on average, and this processor&apos;s vectors have %2</source>
        <translation>명령어가 평균 %1비트를 처리하는데 이 프로세서의 벡터는 %2비트입니다</translation>
    </message>
    <message>
        <source>its list is not closed</source>
        <translation>목록이 닫히지 않았습니다</translation>
    </message>
    <message>
        <source>its mask %1 does not fit its queries</source>
        <translation>마스크 %1이(가) 쿼리와 맞지 않습니다</translation>
    </message>
    <message>
        <source>its mode &apos;%1&apos; is not supported</source>
        <translation>모드 &apos;%1&apos;은(는) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>its out_dtype %1 is not supported</source>
        <translation>out_dtype %1은(는) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>its output %1 is not supported</source>
        <translation>출력 %1은(는) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>its packed numbers must be uint8</source>
        <translation>패킹된 수는 uint8이어야 합니다</translation>
    </message>
    <message>
        <source>its queries, keys and values do not fit each other</source>
        <translation>쿼리, 키, 값이 서로 맞지 않습니다</translation>
    </message>
    <message>
        <source>its result differs, with a relative error of %1</source>
        <translation>결과가 다릅니다(상대 오차 %1)</translation>
    </message>
    <message>
        <source>its results cannot be kept or compared: %1</source>
        <translation>결과를 보관하거나 비교할 수 없습니다: %E1</translation>
    </message>
    <message>
        <source>its rows are out of order</source>
        <translation>행의 순서가 어긋나 있습니다</translation>
    </message>
    <message>
        <source>its samples are in other files. Record it without perf&apos;s --threads</source>
        <translation>샘플이 다른 파일에 있습니다. perf의 --threads 없이 기록하십시오</translation>
    </message>
    <message>
        <source>its samples have no times. Record it without perf&apos;s --no-timestamp</source>
        <translation>샘플에 시각이 없습니다. perf의 --no-timestamp 없이 기록하십시오</translation>
    </message>
    <message>
        <source>its sizes or its block size are out of range</source>
        <translation>크기나 블록 크기가 범위를 벗어납니다</translation>
    </message>
    <message>
        <source>its target does not have the shape of its input, less the classes</source>
        <translation>타깃의 shape이 입력에서 클래스 차원을 뺀 shape과 다릅니다</translation>
    </message>
    <message>
        <source>its update does not fit its cache</source>
        <translation>업데이트가 캐시와 맞지 않습니다</translation>
    </message>
    <message>
        <source>its updates do not have the shape that its indices pick</source>
        <translation>업데이트의 shape이 인덱스가 고르는 shape과 다릅니다</translation>
    </message>
    <message>
        <source>its weights do not fit a hidden size of %1</source>
        <translation>가중치가 은닉 크기 %1와(과) 맞지 않습니다</translation>
    </message>
    <message>
        <source>its window does not have the dimensions of %1</source>
        <translation>윈도의 차원이 %1와(과) 맞지 않습니다</translation>
    </message>
    <message>
        <source>its window&apos;s sizes, steps or pads are out of range</source>
        <translation>윈도의 크기, 간격 또는 패딩이 범위를 벗어납니다</translation>
    </message>
    <message>
        <source>its zero points do not fit its operands</source>
        <translation>영점이 피연산자와 맞지 않습니다</translation>
    </message>
    <message>
        <source>keep fewer values alive at once: use a smaller tile, or unroll less</source>
        <translation>동시에 살아 있는 값을 줄이십시오. 타일을 작게 하거나 언롤을 줄이면 됩니다</translation>
    </message>
    <message>
        <source>keep several independent results, such as partial sums, and combine them after the loop</source>
        <translation>부분합 같은 독립적인 결과를 여러 개 두었다가 루프 뒤에서 합치십시오</translation>
    </message>
    <message>
        <source>keep several partial results, one in each lane of a vector, and combine them after the loop; or work on several outputs at once</source>
        <translation>부분 결과를 벡터의 레인마다 하나씩 두었다가 루프 뒤에서 합치거나, 여러 출력을 동시에 계산하십시오</translation>
    </message>
    <message>
        <source>launches were not compared with graphs: %1</source>
        <translation>런치를 그래프와 비교하지 않았습니다: %E1</translation>
    </message>
    <message>
        <source>launching a graph</source>
        <translation>그래프 런치</translation>
    </message>
    <message>
        <source>lay the data out so that neighbouring iterations use neighbouring elements, or vectorise along an axis that is contiguous</source>
        <translation>이웃한 반복이 이웃한 원소를 쓰도록 데이터를 배치하거나, 연속된 축을 따라 벡터화하십시오</translation>
    </message>
    <message>
        <source>legacy events such as objects</source>
        <translation>객체 등의 레거시 이벤트</translation>
    </message>
    <message>
        <source>less indentation</source>
        <translation>더 얕은 들여쓰기</translation>
    </message>
    <message>
        <source>loops were not found: %1</source>
        <translation>루프를 찾지 못했습니다: %E1</translation>
    </message>
    <message>
        <source>loops were not sampled: %1</source>
        <translation>루프를 샘플링하지 않았습니다: %E1</translation>
    </message>
    <message>
        <source>make %1 the innermost loop: no access is strided along it</source>
        <translation>%1을(를) 가장 안쪽 루프로 만드십시오. 그 방향으로는 건너뛰는 접근이 없습니다</translation>
    </message>
    <message>
        <source>make a loop further out parallel instead, or run this one on one thread</source>
        <translation>대신 더 바깥 루프를 병렬화하거나 이 루프를 스레드 하나로 실행하십시오</translation>
    </message>
    <message>
        <source>make a loop that does not change that index the innermost, or gather the elements into a contiguous buffer once and use that</source>
        <translation>그 인덱스를 바꾸지 않는 루프를 가장 안쪽에 두거나, 원소를 연속된 버퍼에 한 번 모아 두고 쓰십시오</translation>
    </message>
    <message>
        <source>make its iterations independent, contiguous and free of branches, and ask the compiler why it does not vectorise (-fopt-info-vec-missed, -Rpass-analysis=loop-vectorize)</source>
        <translation>반복을 서로 독립적이고 연속적이며 분기가 없게 만들고, 벡터화하지 않는 이유를 컴파일러에 확인하십시오(-fopt-info-vec-missed, -Rpass-analysis=loop-vectorize)</translation>
    </message>
    <message>
        <source>make sure that no two iterations touch the same element of %1, or make the loop serial</source>
        <translation>어느 두 반복도 %1의 같은 원소에 접근하지 않게 하거나 루프를 직렬로 바꾸십시오</translation>
    </message>
    <message>
        <source>make the divisor a constant, or count quotient and remainder with two loops; integer division has no vector form</source>
        <translation>제수를 상수로 만들거나 몫과 나머지를 루프 두 개로 세십시오. 정수 나눗셈에는 벡터 형태가 없습니다</translation>
    </message>
    <message>
        <source>making a context</source>
        <translation>컨텍스트 생성</translation>
    </message>
    <message>
        <source>making a stream</source>
        <translation>스트림 생성</translation>
    </message>
    <message>
        <source>making an event</source>
        <translation>이벤트 생성</translation>
    </message>
    <message>
        <source>more indentation</source>
        <translation>더 깊은 들여쓰기</translation>
    </message>
    <message>
        <source>multiply by a reciprocal that is computed outside the loop, or bring the terms over one denominator; both change the rounding</source>
        <translation>루프 밖에서 계산한 역수를 곱하거나 항들을 통분하십시오. 둘 다 반올림이 달라집니다</translation>
    </message>
    <message>
        <source>nested loops on %1 are one thread, which needs a GPU</source>
        <translation>%1에 바인딩된 중첩 루프는 하나의 스레드이므로 GPU가 필요합니다</translation>
    </message>
    <message>
        <source>no backend can run %1: %2</source>
        <translation>%1을(를) 실행할 수 있는 백엔드가 없습니다: %E2</translation>
    </message>
    <message>
        <source>no buffer %1 is used there; the buffers are %2</source>
        <translation>그곳에서는 버퍼 %1을(를) 쓰지 않습니다. 있는 버퍼: %2</translation>
    </message>
    <message>
        <source>no buffer for perf events: %1; raise kernel.perf_event_mlock_kb</source>
        <translation>perf 이벤트용 버퍼가 없습니다: %1. kernel.perf_event_mlock_kb를 높이십시오</translation>
    </message>
    <message>
        <source>no element is left for its mode &apos;%1&apos; to repeat</source>
        <translation>모드 &apos;%1&apos;이(가) 반복할 원소가 남아 있지 않습니다</translation>
    </message>
    <message>
        <source>no frame&apos;s label starts with &apos;%1&apos;</source>
        <translation>레이블이 &apos;%1&apos;(으)로 시작하는 프레임이 없습니다</translation>
    </message>
    <message>
        <source>no graph was replayed: only an entry that launches kernels on a GPU, and is not recursive, has any</source>
        <translation>리플레이한 그래프가 없습니다. GPU에서 커널을 런치하고 재귀하지 않는 진입 함수에만 그래프가 있습니다</translation>
    </message>
    <message>
        <source>no loop reads %1</source>
        <translation>%1을(를) 읽는 루프가 없습니다</translation>
    </message>
    <message>
        <source>no module has the path, name or class &apos;%1&apos;</source>
        <translation>경로, 이름 또는 클래스가 &apos;%1&apos;인 모듈이 없습니다</translation>
    </message>
    <message>
        <source>no operator of the recording matches &apos;%1&apos;</source>
        <translation>기록에 &apos;%1&apos;와(과) 일치하는 연산자가 없습니다</translation>
    </message>
    <message>
        <source>no pass has &apos;%1&apos; in its name</source>
        <translation>이름에 &apos;%1&apos;이(가) 들어간 패스가 없습니다</translation>
    </message>
    <message>
        <source>no reason given</source>
        <translation>이유를 알 수 없습니다</translation>
    </message>
    <message>
        <source>no reduction is initialised inside the loop %1</source>
        <translation>루프 %1 안에서 초기화되는 리덕션이 없습니다</translation>
    </message>
    <message>
        <source>no slice has a name that matches the regular expression &apos;%1&apos;</source>
        <translation>이름이 정규식 &apos;%1&apos;와(과) 일치하는 슬라이스가 없습니다</translation>
    </message>
    <message>
        <source>no slice is called &apos;%1&apos;</source>
        <translation>이름이 &apos;%1&apos;인 슬라이스가 없습니다</translation>
    </message>
    <message>
        <source>no slice is named &apos;%1&apos;</source>
        <translation>이름이 &apos;%1&apos;인 슬라이스가 없습니다</translation>
    </message>
    <message>
        <source>no slice&apos;s name starts with &apos;%1&apos;, so it cannot mark steps</source>
        <translation>이름이 &apos;%1&apos;(으)로 시작하는 슬라이스가 없어 스텝을 표시할 수 없습니다</translation>
    </message>
    <message>
        <source>no step is of the phase &apos;%1&apos;. The trace has: %2</source>
        <translation>&apos;%1&apos; 단계에 속하는 스텝이 없습니다. 트레이스에 있는 단계: %2</translation>
    </message>
    <message>
        <source>no track has &apos;%1&apos; in its name</source>
        <translation>이름에 &apos;%1&apos;이(가) 들어간 트랙이 없습니다</translation>
    </message>
    <message>
        <source>no whole step is left after %1 of warm-up</source>
        <translation>워밍업 %1개를 빼면 온전한 스텝이 남지 않습니다</translation>
    </message>
    <message>
        <source>no work is of the class &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 분류에 속하는 작업이 없습니다</translation>
    </message>
    <message>
        <source>node %1 (%2): %3</source>
        <translation>노드 %1(%2): %E3</translation>
    </message>
    <message>
        <source>none of its threads has samples</source>
        <translation>어느 스레드에도 샘플이 없습니다</translation>
    </message>
    <message>
        <source>not on %1, as %2</source>
        <translation>%1에서는 실행하지 않습니다(%E2)</translation>
    </message>
    <message>
        <source>not on %1, as %2; %3</source>
        <translation>%1에서는 실행하지 않습니다(%E2). %T3</translation>
    </message>
    <message>
        <source>nothing accumulates over the loop %1</source>
        <translation>루프 %1에 걸쳐 누적되는 것이 없습니다</translation>
    </message>
    <message>
        <source>nothing gives %1</source>
        <translation>%1을(를) 만드는 것이 없습니다</translation>
    </message>
    <message>
        <source>nothing gives %1 a value: it is not an extent of any parameter</source>
        <translation>%1에 값을 주는 것이 없습니다. 어느 매개변수의 길이도 아닙니다</translation>
    </message>
    <message>
        <source>one T.Else may follow T.Then</source>
        <translation>T.Then 뒤에는 T.Else가 하나만 올 수 있습니다</translation>
    </message>
    <message>
        <source>one element of a buffer to store to</source>
        <translation>저장할 버퍼 원소 하나</translation>
    </message>
    <message>
        <source>one event</source>
        <translation>한 이벤트</translation>
    </message>
    <message>
        <source>one lane of this loop may read what another writes: they ran in order, but TVM reads all lanes first, and would get other results</source>
        <translation>이 루프의 한 레인이 다른 레인이 쓰는 값을 읽을 수 있습니다. 여기서는 순서대로 실행했지만 TVM은 모든 레인을 먼저 읽으므로 결과가 달라집니다</translation>
    </message>
    <message>
        <source>one nest writes all of %1 (%2) before another reads it, and the L2 cache holds %3. Such buffers are %4 of the traffic</source>
        <translation>한 중첩 루프가 %1 전체(%2)를 쓴 뒤에야 다른 루프가 읽는데 L2 캐시는 %3입니다. 이런 버퍼가 트래픽의 %4을(를) 차지합니다</translation>
    </message>
    <message>
        <source>one of the loops has no iterations</source>
        <translation>루프 중 하나에 반복이 없습니다</translation>
    </message>
    <message>
        <source>one of the recordings has no samples to compare</source>
        <translation>한쪽 기록에 비교할 샘플이 없습니다</translation>
    </message>
    <message>
        <source>only Nsight Compute can read its reports. Export this one, and open the result: ncu --import %1 --csv --page details &gt; %2</source>
        <translation>이 보고서는 Nsight Compute만 읽을 수 있습니다. 내보낸 뒤 그 결과를 여십시오: ncu --import %1 --csv --page details &gt; %2</translation>
    </message>
    <message>
        <source>only Nsight Systems can read its reports. Export this one, and open the result: nsys export --type sqlite -o %1 %2</source>
        <translation>이 보고서는 Nsight Systems만 읽을 수 있습니다. 내보낸 뒤 그 결과를 여십시오: nsys export --type sqlite -o %1 %2</translation>
    </message>
    <message>
        <source>only a dense buffer has a view</source>
        <translation>밀집 버퍼에만 뷰가 있습니다</translation>
    </message>
    <message>
        <source>only a sum, a product, a minimum or a maximum can be reduced across threads</source>
        <translation>스레드에 걸친 리덕션은 합, 곱, 최솟값, 최댓값만 가능합니다</translation>
    </message>
    <message>
        <source>only its default activations are supported</source>
        <translation>기본 활성화 함수만 지원합니다</translation>
    </message>
    <message>
        <source>only names can be assigned in an R.function</source>
        <translation>R.function에서는 이름에만 대입할 수 있습니다</translation>
    </message>
    <message>
        <source>only one of the two has a timeline</source>
        <translation>둘 중 하나에만 타임라인이 있습니다</translation>
    </message>
    <message>
        <source>only one of the two has a timeline. To compare the memory of a trace with a snapshot, give --memory</source>
        <translation>둘 중 하나에만 타임라인이 있습니다. 트레이스의 메모리를 스냅숏과 비교하려면 --memory를 지정하십시오</translation>
    </message>
    <message>
        <source>only rows that are quantised along their last axis can be gathered</source>
        <translation>마지막 축을 따라 양자화된 행만 모을 수 있습니다</translation>
    </message>
    <message>
        <source>only spatial statistics are supported</source>
        <translation>공간 통계만 지원합니다</translation>
    </message>
    <message>
        <source>only tensors are supported</source>
        <translation>텐서만 지원합니다</translation>
    </message>
    <message>
        <source>only the CPU&apos;s caches were emptied, and not the GPU&apos;s</source>
        <translation>CPU의 캐시만 비웠고 GPU의 캐시는 비우지 않았습니다</translation>
    </message>
    <message>
        <source>only the last index of %1 can be a vector</source>
        <translation>%1의 마지막 인덱스만 벡터일 수 있습니다</translation>
    </message>
    <message>
        <source>only the state at the dump is known</source>
        <translation>덤프 시점의 상태만 알 수 있습니다</translation>
    </message>
    <message>
        <source>opcode %1 builds no plain data</source>
        <translation>opcode %1은(는) 단순 데이터를 만들지 않습니다</translation>
    </message>
    <message>
        <source>or open the .xplane.pb beside it, which has every event</source>
        <translation>또는 모든 이벤트가 들어 있는 옆의 .xplane.pb를 여십시오</translation>
    </message>
    <message>
        <source>out of memory</source>
        <translation>메모리가 부족합니다</translation>
    </message>
    <message>
        <source>out of memory: cannot allocate %1 for %2 (this machine has %3, and the run already holds %4)</source>
        <translation>메모리 부족: %E2에 쓸 %1을(를) 할당할 수 없습니다(이 머신에는 %3이(가) 있고 실행이 이미 %4을(를) 쓰고 있습니다)</translation>
    </message>
    <message>
        <source>out-of-bounds access to %1: element %2 is outside its memory, which holds %3</source>
        <translation>%1의 범위를 벗어난 접근: 원소 %2은(는) 원소 %3개짜리 메모리 밖에 있습니다</translation>
    </message>
    <message>
        <source>out-of-bounds access to %1: index %2 is outside [0, %3) in dimension %4</source>
        <translation>%1의 범위를 벗어난 접근: 차원 %4의 인덱스 %2이(가) [0, %3) 밖에 있습니다</translation>
    </message>
    <message>
        <source>packed batches and scaled angles are not supported</source>
        <translation>패킹된 배치와 스케일된 각도는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>packets from the system&apos;s kernel</source>
        <translation>시스템 커널에서 온 패킷</translation>
    </message>
    <message>
        <source>parts of Chrome&apos;s older event bundles</source>
        <translation>Chrome의 구형 이벤트 번들 일부</translation>
    </message>
    <message>
        <source>perf events are denied (%1), so loops were sampled with a timer</source>
        <translation>perf 이벤트가 거부되어(%E1) 타이머로 루프를 샘플링했습니다</translation>
    </message>
    <message>
        <source>perf&apos;s own copy of it, which has the right build id, is used</source>
        <translation>빌드 ID가 맞는 perf의 사본을 사용합니다</translation>
    </message>
    <message>
        <source>perf_event_open: %1; kernel.perf_event_paranoid is %2, and `sudo sysctl kernel.perf_event_paranoid=%3` allows them</source>
        <translation>perf_event_open: %1. kernel.perf_event_paranoid가 %2이며 `sudo sysctl kernel.perf_event_paranoid=%3` 명령으로 허용할 수 있습니다</translation>
    </message>
    <message>
        <source>perf_event_open: %1; kernel.perf_event_paranoid is %2, which allows them, so a security policy such as a container&apos;s denies them; in Docker, add --cap-add PERFMON</source>
        <translation>perf_event_open: %1. kernel.perf_event_paranoid는 %2(으)로 허용 상태이므로 컨테이너 등의 보안 정책이 막고 있습니다. Docker에서는 --cap-add PERFMON을 추가하십시오</translation>
    </message>
    <message>
        <source>perf_event_open: %1; this system has no kernel.perf_event_paranoid, so it may lack perf events</source>
        <translation>perf_event_open: %1. 이 시스템에는 kernel.perf_event_paranoid가 없어 perf 이벤트가 없을 수 있습니다</translation>
    </message>
    <message>
        <source>phases %1</source>
        <translation>이벤트 유형 %1</translation>
    </message>
    <message>
        <source>pointers and strings cannot be computed with</source>
        <translation>포인터와 문자열로는 계산할 수 없습니다</translation>
    </message>
    <message>
        <source>pprof stacks</source>
        <translation>pprof 스택</translation>
    </message>
    <message>
        <source>process %1 cannot be sampled: %2</source>
        <translation>프로세스 %1을(를) 샘플링할 수 없습니다: %2</translation>
    </message>
    <message>
        <source>query needs either --sql TEXT or --example NAME</source>
        <translation>query에는 --sql TEXT와 --example NAME 중 하나가 필요합니다</translation>
    </message>
    <message>
        <source>reading a timer</source>
        <translation>타이머 읽기</translation>
    </message>
    <message>
        <source>reading the GPU&apos;s clock</source>
        <translation>GPU 시계 읽기</translation>
    </message>
    <message>
        <source>record needs -- COMMAND, or --pid N</source>
        <translation>record에는 -- COMMAND 또는 --pid N이 필요합니다</translation>
    </message>
    <message>
        <source>record needs -o RUN.json</source>
        <translation>record에는 -o RUN.json이 필요합니다</translation>
    </message>
    <message>
        <source>recording an event</source>
        <translation>이벤트 기록</translation>
    </message>
    <message>
        <source>records that lack some of their fields</source>
        <translation>일부 필드가 없는 레코드</translation>
    </message>
    <message>
        <source>reordered and prepacked weights are not supported</source>
        <translation>재배열되거나 미리 패킹된 가중치는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>report needs -o OUT.html</source>
        <translation>report에는 -o OUT.html이 필요합니다</translation>
    </message>
    <message>
        <source>result %1 is not finite in %2 of its %3 values</source>
        <translation>결과 %1의 값 %3개 중 %2개가 유한하지 않습니다</translation>
    </message>
    <message>
        <source>rocprofv3&apos;s JSON is cut short before its first record</source>
        <translation>rocprofv3의 JSON이 첫 레코드 전에 잘렸습니다</translation>
    </message>
    <message>
        <source>rocprofv3&apos;s JSON is damaged before its first record</source>
        <translation>rocprofv3의 JSON이 첫 레코드 전에 손상되었습니다</translation>
    </message>
    <message>
        <source>rotation and a shared cache are not supported</source>
        <translation>회전과 공유 캐시는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>run in parallel a loop whose iterations have elements of %1 to themselves, or give each iteration its own copy of %1 and combine the copies afterwards</source>
        <translation>반복마다 %1의 원소를 독점하는 루프를 병렬화하거나, 반복마다 %1의 사본을 주고 나중에 합치십시오</translation>
    </message>
    <message>
        <source>sampled stacks have no times, so they have no range</source>
        <translation>샘플링한 스택에는 시각이 없으므로 범위도 없습니다</translation>
    </message>
    <message>
        <source>save one of its kernels with loopscope extract</source>
        <translation>loopscope extract로 커널 하나를 저장하십시오</translation>
    </message>
    <message>
        <source>scopes, lets and allocations are nested more than %1 deep</source>
        <translation>스코프, let, 할당이 %1단계를 넘게 중첩되었습니다</translation>
    </message>
    <message>
        <source>screenshot needs -o OUT.png</source>
        <translation>screenshot에는 -o OUT.png가 필요합니다</translation>
    </message>
    <message>
        <source>several loops have that name; write %1</source>
        <translation>그 이름의 루프가 여러 개입니다. 다음처럼 쓰십시오: %1</translation>
    </message>
    <message>
        <source>several traces</source>
        <translation>여러 트레이스</translation>
    </message>
    <message>
        <source>signal %1 (%2)</source>
        <translation>시그널 %1(%2)</translation>
    </message>
    <message>
        <source>sinks, normalised heads and quantised caches are not supported</source>
        <translation>싱크, 정규화된 헤드, 양자화된 캐시는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>something else</source>
        <translation>다른 것</translation>
    </message>
    <message>
        <source>speedscope stacks</source>
        <translation>speedscope 스택</translation>
    </message>
    <message>
        <source>starting a capture</source>
        <translation>캡처 시작</translation>
    </message>
    <message>
        <source>starting the driver</source>
        <translation>드라이버 시작</translation>
    </message>
    <message>
        <source>step %1 (%2): %3</source>
        <translation>%1번째 단계(%2): %E3</translation>
    </message>
    <message>
        <source>step %1 has no &quot;command&quot;</source>
        <translation>%1번째 단계에 &quot;command&quot;가 없습니다</translation>
    </message>
    <message>
        <source>step marker</source>
        <translation>스텝 마커</translation>
    </message>
    <message>
        <source>steps end with</source>
        <translation>스텝의 끝 기준</translation>
    </message>
    <message>
        <source>such as %1</source>
        <translation>예: %1</translation>
    </message>
    <message>
        <source>such as %1, of %2</source>
        <translation>예: %1, 길이 %2</translation>
    </message>
    <message>
        <source>syntax error: &apos;%1&apos; closes nothing</source>
        <translation>구문 오류: &apos;%1&apos;에 대응하는 여는 괄호가 없습니다</translation>
    </message>
    <message>
        <source>syntax error: &apos;%1&apos; does not match the &apos;%2&apos; on line %3</source>
        <translation>구문 오류: &apos;%1&apos;이(가) %3행의 &apos;%2&apos;와(과) 맞지 않습니다</translation>
    </message>
    <message>
        <source>syntax error: &apos;%1&apos; is never closed</source>
        <translation>구문 오류: &apos;%1&apos;이(가) 닫히지 않았습니다</translation>
    </message>
    <message>
        <source>syntax error: &apos;%1&apos; is not a number</source>
        <translation>구문 오류: &apos;%1&apos;은(는) 숫자가 아닙니다</translation>
    </message>
    <message>
        <source>syntax error: expected %1, but found %2</source>
        <translation>구문 오류: %E1이(가) 와야 하는데 %E2이(가) 있습니다</translation>
    </message>
    <message>
        <source>syntax error: this cannot be assigned to</source>
        <translation>구문 오류: 여기에는 대입할 수 없습니다</translation>
    </message>
    <message>
        <source>syntax error: this indentation matches no outer level</source>
        <translation>구문 오류: 이 들여쓰기는 바깥의 어느 단계와도 맞지 않습니다</translation>
    </message>
    <message>
        <source>syntax error: this string is never closed</source>
        <translation>구문 오류: 이 문자열이 닫히지 않았습니다</translation>
    </message>
    <message>
        <source>syntax error: too many levels of indentation</source>
        <translation>구문 오류: 들여쓰기 단계가 너무 많습니다</translation>
    </message>
    <message>
        <source>syntax error: unexpected character &apos;%1&apos;</source>
        <translation>구문 오류: 예상하지 못한 문자 &apos;%1&apos;</translation>
    </message>
    <message>
        <source>syntax error: unexpected control character %1</source>
        <translation>구문 오류: 예상하지 못한 제어 문자 %1</translation>
    </message>
    <message>
        <source>syntax error: unexpected non-breaking space</source>
        <translation>구문 오류: 예상하지 못한 줄 바꿈 없는 공백</translation>
    </message>
    <message>
        <source>tensors of %1 are not supported</source>
        <translation>%1 텐서는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>that makes over %1 copies of a statement, so split %2 first</source>
        <translation>문의 사본이 %1개를 넘게 되므로 먼저 %2을(를) 분할하십시오</translation>
    </message>
    <message>
        <source>that sampler needs perf events: %1</source>
        <translation>그 샘플러에는 perf 이벤트가 필요합니다: %E1</translation>
    </message>
    <message>
        <source>that time is outside the history of %1, which lasts %2</source>
        <translation>그 시각은 %1의 이력(길이 %2) 밖에 있습니다</translation>
    </message>
    <message>
        <source>the %1 buffer %2 cannot last from one launch to the next</source>
        <translation>%1 버퍼 %2은(는) 다음 런치까지 유지될 수 없습니다</translation>
    </message>
    <message>
        <source>the .npy element type &apos;%1&apos; is not a bool, an integer or a float</source>
        <translation>.npy 원소 타입 &apos;%1&apos;은(는) 불, 정수, 부동소수점 중 어느 것도 아닙니다</translation>
    </message>
    <message>
        <source>the .npy header has no &apos;%1&apos;</source>
        <translation>.npy 헤더에 &apos;%1&apos;이(가) 없습니다</translation>
    </message>
    <message>
        <source>the .npy header is cut short</source>
        <translation>.npy 헤더가 잘렸습니다</translation>
    </message>
    <message>
        <source>the .npy shape (%1) is not valid</source>
        <translation>.npy shape (%1)이(가) 올바르지 않습니다</translation>
    </message>
    <message>
        <source>the .npz file cannot be read: %1</source>
        <translation>.npz 파일을 읽을 수 없습니다: %E1</translation>
    </message>
    <message>
        <source>the .npz file has no arrays</source>
        <translation>.npz 파일에 배열이 없습니다</translation>
    </message>
    <message>
        <source>the CUDA toolkit</source>
        <translation>CUDA 툴킷</translation>
    </message>
    <message>
        <source>the JSON has a value of more than %1, which is the limit</source>
        <translation>JSON에 한도인 %1을(를) 넘는 값이 있습니다</translation>
    </message>
    <message>
        <source>the JSON is cut short before its first whole event</source>
        <translation>JSON이 첫 번째 온전한 이벤트 전에 잘렸습니다</translation>
    </message>
    <message>
        <source>the NVIDIA driver is for CUDA %1, and this build needs one for CUDA %2</source>
        <translation>NVIDIA 드라이버는 CUDA %1용인데 이 빌드에는 CUDA %2용이 필요합니다</translation>
    </message>
    <message>
        <source>the NVIDIA driver is too old: it has no %1</source>
        <translation>NVIDIA 드라이버가 너무 오래되었습니다. %1이(가) 없습니다</translation>
    </message>
    <message>
        <source>the Relax operators ran on Loopscope&apos;s own kernels, so their times say nothing of TVM&apos;s; apply TVM&apos;s LegalizeOps pass to time those</source>
        <translation>Relax 연산자를 Loopscope 자체 커널로 실행했으므로 이 시간은 TVM의 커널과 무관합니다. TVM의 커널을 측정하려면 LegalizeOps 패스를 적용하십시오</translation>
    </message>
    <message>
        <source>the XPlane file is cut short or damaged before its first whole plane</source>
        <translation>XPlane 파일이 첫 번째 온전한 plane 전에 잘렸거나 손상되었습니다</translation>
    </message>
    <message>
        <source>the action &quot;%1&quot;</source>
        <translation>동작 &quot;%1&quot;</translation>
    </message>
    <message>
        <source>the archive has more than %1 files, which is the limit</source>
        <translation>아카이브의 파일이 한도인 %1개를 넘습니다</translation>
    </message>
    <message>
        <source>the archive is cut short or damaged</source>
        <translation>아카이브가 잘렸거나 손상되었습니다</translation>
    </message>
    <message>
        <source>the archive is cut short or damaged: %1</source>
        <translation>아카이브가 잘렸거나 손상되었습니다: %E1</translation>
    </message>
    <message>
        <source>the archive is encrypted. Unpack it first</source>
        <translation>아카이브가 암호화되어 있습니다. 먼저 푸십시오</translation>
    </message>
    <message>
        <source>the argument &apos;%1&apos; of %2 is not supported</source>
        <translation>%2의 인수 &apos;%1&apos;은(는) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>the argument &apos;data&apos; of %1 is not supported</source>
        <translation>%1의 인수 &apos;data&apos;는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>the backend %1 cannot be used: %2</source>
        <translation>백엔드 %1을(를) 사용할 수 없습니다: %E2</translation>
    </message>
    <message>
        <source>the backend %1 was skipped: %2</source>
        <translation>백엔드 %1을(를) 건너뛰었습니다: %E2</translation>
    </message>
    <message>
        <source>the block has a T.init already</source>
        <translation>블록에 이미 T.init이 있습니다</translation>
    </message>
    <message>
        <source>the block has a T.where already</source>
        <translation>블록에 이미 T.where가 있습니다</translation>
    </message>
    <message>
        <source>the bounds of %1 are read from memory, and depend on %2</source>
        <translation>%1의 경계는 메모리에서 읽으며 %2에 의존합니다</translation>
    </message>
    <message>
        <source>the bounds of %1 change from one iteration of %2 to the next</source>
        <translation>%1의 경계가 %2의 반복마다 달라집니다</translation>
    </message>
    <message>
        <source>the bounds of %1 depend on %2</source>
        <translation>%1의 경계가 %2에 의존합니다</translation>
    </message>
    <message>
        <source>the bounds of %1 would be read from memory even if %2 had no iterations</source>
        <translation>%2에 반복이 없어도 %1의 경계를 메모리에서 읽게 됩니다</translation>
    </message>
    <message>
        <source>the buffer %1</source>
        <translation>버퍼 %1</translation>
    </message>
    <message>
        <source>the columns of the samples differ in length</source>
        <translation>샘플의 열 길이가 서로 다릅니다</translation>
    </message>
    <message>
        <source>the compiler must allow for arguments that overlap. Told that they do not, %1</source>
        <translation>컴파일러는 인수가 겹칠 가능성을 고려해야 합니다. 겹치지 않는다고 알려 주면 %T1</translation>
    </message>
    <message>
        <source>the constant&apos;s rows differ in length</source>
        <translation>상수의 행 길이가 서로 다릅니다</translation>
    </message>
    <message>
        <source>the count of a shift is negative</source>
        <translation>시프트 횟수가 음수입니다</translation>
    </message>
    <message>
        <source>the data is damaged or cut short: %1 needs %2 bytes, but %3 are there</source>
        <translation>데이터가 손상되었거나 잘렸습니다. %1에는 %2바이트가 필요한데 %3바이트가 있습니다</translation>
    </message>
    <message>
        <source>the data of %1 has %2 bytes, but %3 needs %4</source>
        <translation>%1의 데이터는 %2바이트인데 %3에는 %4바이트가 필요합니다</translation>
    </message>
    <message>
        <source>the data of %1 is in &apos;%2&apos;, which is outside the model&apos;s folder</source>
        <translation>%1의 데이터가 모델 폴더 밖인 &apos;%2&apos;에 있습니다</translation>
    </message>
    <message>
        <source>the data of %1 should be in %2: %3</source>
        <translation>%1의 데이터는 %2에 있어야 합니다: %E3</translation>
    </message>
    <message>
        <source>the data of this constant is not in the text, and the types around it do not fix its shape; give it with --input %1=FILE</source>
        <translation>이 상수의 데이터가 텍스트에 없고 주변 타입으로도 shape이 정해지지 않습니다. --input %1=FILE로 지정하십시오</translation>
    </message>
    <message>
        <source>the database was written by a newer Loopscope</source>
        <translation>더 새로운 Loopscope가 만든 데이터베이스입니다</translation>
    </message>
    <message>
        <source>the dumps hold more than %1, which is the limit</source>
        <translation>덤프의 내용이 한도인 %1을(를) 넘습니다</translation>
    </message>
    <message>
        <source>the element type %1 is not supported</source>
        <translation>원소 타입 %1은(는) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>the end of the expression</source>
        <translation>식의 끝</translation>
    </message>
    <message>
        <source>the end of the file</source>
        <translation>파일의 끝</translation>
    </message>
    <message>
        <source>the end of the line</source>
        <translation>줄의 끝</translation>
    </message>
    <message>
        <source>the export would replace the file that it is made from</source>
        <translation>내보내면 원본 파일을 덮어쓰게 됩니다</translation>
    </message>
    <message>
        <source>the expression has more than %1 levels of operators</source>
        <translation>식의 연산자가 %1단계를 넘습니다</translation>
    </message>
    <message>
        <source>the expression is nested more than %1 deep</source>
        <translation>식이 %1단계를 넘게 중첩되었습니다</translation>
    </message>
    <message>
        <source>the extent of %1 must be a constant</source>
        <translation>%1의 길이는 상수여야 합니다</translation>
    </message>
    <message>
        <source>the factors must be positive, with a product of at most %1</source>
        <translation>인자는 양수여야 하고 그 곱은 %1 이하여야 합니다</translation>
    </message>
    <message>
        <source>the file decompresses to over %1 times its size, which is the limit; if it is a trace, decompress it first</source>
        <translation>압축을 풀면 한도인 %1배를 넘습니다. 트레이스라면 먼저 압축을 푸십시오</translation>
    </message>
    <message>
        <source>the file has changed since it was opened</source>
        <translation>파일이 연 뒤에 바뀌었습니다</translation>
    </message>
    <message>
        <source>the file has no TVMScript in it: no @T.prim_func, @R.function or @I.ir_module</source>
        <translation>파일에 TVMScript가 없습니다. @T.prim_func, @R.function, @I.ir_module 중 어느 것도 없습니다</translation>
    </message>
    <message>
        <source>the file has the wrong shape for result %1: it must be %2, but is %3</source>
        <translation>파일의 shape이 결과 %1와(과) 맞지 않습니다. %2여야 하는데 %3입니다</translation>
    </message>
    <message>
        <source>the file has the wrong type for result %1: it must be %2, but is %3</source>
        <translation>파일의 타입이 결과 %1와(과) 맞지 않습니다. %2여야 하는데 %3입니다</translation>
    </message>
    <message>
        <source>the file holds more than %1, which is the limit</source>
        <translation>파일의 내용이 한도인 %1을(를) 넘습니다</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>파일이 비어 있습니다</translation>
    </message>
    <message>
        <source>the first is %1</source>
        <translation>첫 번째: %1</translation>
    </message>
    <message>
        <source>the first is nested over %1 deep, which is the limit</source>
        <translation>첫 번째는 한도인 %1단계를 넘게 중첩되었습니다</translation>
    </message>
    <message>
        <source>the folder has more than %1 files, which is the limit</source>
        <translation>폴더의 파일이 한도인 %1개를 넘습니다</translation>
    </message>
    <message>
        <source>the folder has no files</source>
        <translation>폴더에 파일이 없습니다</translation>
    </message>
    <message>
        <source>the function %1 returns nothing</source>
        <translation>함수 %1이(가) 아무것도 반환하지 않습니다</translation>
    </message>
    <message>
        <source>the function has returned already</source>
        <translation>함수가 이미 반환했습니다</translation>
    </message>
    <message>
        <source>the function returns nothing</source>
        <translation>함수가 아무것도 반환하지 않습니다</translation>
    </message>
    <message>
        <source>the fused loop would have more iterations than an %1 can count</source>
        <translation>융합한 루프의 반복 횟수가 %1의 범위를 넘게 됩니다</translation>
    </message>
    <message>
        <source>the gzip data is corrupt</source>
        <translation>gzip 데이터가 손상되었습니다</translation>
    </message>
    <message>
        <source>the gzip data is cut short</source>
        <translation>gzip 데이터가 잘렸습니다</translation>
    </message>
    <message>
        <source>the index %1 is outside an axis of %2</source>
        <translation>인덱스 %1이(가) 길이 %2인 축을 벗어납니다</translation>
    </message>
    <message>
        <source>the index of %1 is a quotient, a remainder or a product of %2. The compiler works it out for each element, and cannot load vectors</source>
        <translation>%1의 인덱스는 %2의 몫, 나머지 또는 곱입니다. 컴파일러가 원소마다 계산해야 해서 벡터로 로드할 수 없습니다</translation>
    </message>
    <message>
        <source>the index of %1 is read from memory and changes with %2, so each element takes a load of its own</source>
        <translation>%1의 인덱스는 메모리에서 읽으며 %2에 따라 바뀌므로 원소마다 따로 로드해야 합니다</translation>
    </message>
    <message>
        <source>the index of %1 is read from memory and changes with %2, so each element takes a store of its own</source>
        <translation>%1의 인덱스는 메모리에서 읽으며 %2에 따라 바뀌므로 원소마다 따로 저장해야 합니다</translation>
    </message>
    <message>
        <source>the initialisation on line %1 is not the first thing in its loops</source>
        <translation>%1행의 초기화가 그 루프들의 맨 처음에 있지 않습니다</translation>
    </message>
    <message>
        <source>the input %1 has the wrong shape: it must be %2, but is %3</source>
        <translation>입력 %1의 shape이 잘못되었습니다. %2여야 하는데 %3입니다</translation>
    </message>
    <message>
        <source>the input %1 has the wrong type: it must be %2, but is %3</source>
        <translation>입력 %1의 타입이 잘못되었습니다. %2여야 하는데 %3입니다</translation>
    </message>
    <message>
        <source>the input %1: %2</source>
        <translation>입력 %1: %E2</translation>
    </message>
    <message>
        <source>the instructions that the core can issue in a cycle</source>
        <translation>코어가 한 사이클에 발행할 수 있는 명령어 수</translation>
    </message>
    <message>
        <source>the integer does not fit in 64 bits</source>
        <translation>정수가 64비트에 들어가지 않습니다</translation>
    </message>
    <message>
        <source>the intrinsic %1 is not supported; only the integer dot products of x86 are</source>
        <translation>인트린식 %1은(는) 지원하지 않습니다. x86의 정수 내적만 지원합니다</translation>
    </message>
    <message>
        <source>the iterations cannot share a vector</source>
        <translation>여러 반복이 한 벡터를 함께 쓸 수 없습니다</translation>
    </message>
    <message>
        <source>the job before it to end</source>
        <translation>앞선 작업의 종료</translation>
    </message>
    <message>
        <source>the kernel is called with several shapes</source>
        <translation>커널이 여러 shape으로 호출됩니다</translation>
    </message>
    <message>
        <source>the lambda must take %1 arguments</source>
        <translation>lambda는 인수 %1개를 받아야 합니다</translation>
    </message>
    <message>
        <source>the lanes of %1 would share %2</source>
        <translation>%1의 레인들이 %2을(를) 공유하게 됩니다</translation>
    </message>
    <message>
        <source>the lanes of this loop of %1 cannot take their steps together, so it is compiled as a plain one, as in TVM</source>
        <translation>%1의 이 루프는 레인들이 함께 진행할 수 없어 TVM에서처럼 일반 루프로 컴파일됩니다</translation>
    </message>
    <message>
        <source>the layout %1 cannot be turned into %2</source>
        <translation>레이아웃 %1을(를) %2(으)로 바꿀 수 없습니다</translation>
    </message>
    <message>
        <source>the list has no item %1</source>
        <translation>리스트에 항목 %1이(가) 없습니다</translation>
    </message>
    <message>
        <source>the loop %1 around it is already %2</source>
        <translation>바깥의 루프 %1이(가) 이미 %2입니다</translation>
    </message>
    <message>
        <source>the loop %1 could then no longer be %2: %3</source>
        <translation>그러면 루프 %1은(는) 더 이상 %2일 수 없습니다: %E3</translation>
    </message>
    <message>
        <source>the loop %1 inside it is already %2</source>
        <translation>안쪽의 루프 %1이(가) 이미 %2입니다</translation>
    </message>
    <message>
        <source>the loop %1 is gone</source>
        <translation>루프 %1은(는) 더 이상 없습니다</translation>
    </message>
    <message>
        <source>the loop %1 is no axis of %2, as in a reduction; use compute_at</source>
        <translation>루프 %1은(는) 리덕션에서처럼 %2의 축이 아닙니다. compute_at을 쓰십시오</translation>
    </message>
    <message>
        <source>the loop %1 would have to be divided, but %2</source>
        <translation>루프 %1을(를) 나눠야 하는데 %T2</translation>
    </message>
    <message>
        <source>the loop is launched %1 times in a step. Each launch takes %2, of which the busiest thread works %3</source>
        <translation>루프가 한 스텝에 %1번 시작됩니다. 한 번에 %2이(가) 걸리며 그중 가장 바쁜 스레드가 일하는 시간은 %3입니다</translation>
    </message>
    <message>
        <source>the loop is scalar</source>
        <translation>루프가 스칼라입니다</translation>
    </message>
    <message>
        <source>the loop is scalar: each of its %1 floating-point instructions works on one number</source>
        <translation>루프가 스칼라입니다. 부동소수점 명령어 %1개가 각각 숫자 하나만 처리합니다</translation>
    </message>
    <message>
        <source>the loop is scalar: each of its %1 floating-point instructions works on one number, and it branches</source>
        <translation>루프가 스칼라입니다. 부동소수점 명령어 %1개가 각각 숫자 하나만 처리하며 분기도 있습니다</translation>
    </message>
    <message>
        <source>the loops of a reduction across threads must hold nothing else</source>
        <translation>스레드에 걸친 리덕션의 루프에는 다른 것이 있으면 안 됩니다</translation>
    </message>
    <message>
        <source>the loops were not diagnosed: %1</source>
        <translation>루프를 진단하지 않았습니다: %E1</translation>
    </message>
    <message>
        <source>the machine was too busy to measure its roofs</source>
        <translation>머신이 너무 바빠 성능 상한을 측정하지 못했습니다</translation>
    </message>
    <message>
        <source>the memory of %1 is also reached through %2</source>
        <translation>%1의 메모리는 %2을(를) 통해서도 접근됩니다</translation>
    </message>
    <message>
        <source>the memory that flushes the caches</source>
        <translation>캐시를 비우는 메모리</translation>
    </message>
    <message>
        <source>the memory that measures bandwidth</source>
        <translation>대역폭을 측정하는 메모리</translation>
    </message>
    <message>
        <source>the metadata is not as TVM prints it: %1</source>
        <translation>메타데이터가 TVM이 출력하는 형식과 다릅니다: %1</translation>
    </message>
    <message>
        <source>the module has no %1 called %2</source>
        <translation>모듈에 이름이 %2인 %1이(가) 없습니다</translation>
    </message>
    <message>
        <source>the name must end in .html</source>
        <translation>이름은 .html로 끝나야 합니다</translation>
    </message>
    <message>
        <source>the name must end in .json, .csv or .sqlite, and the first two may be followed by .gz or .zst</source>
        <translation>이름은 .json, .csv 또는 .sqlite로 끝나야 하며 앞의 둘에는 .gz나 .zst를 붙일 수 있습니다</translation>
    </message>
    <message>
        <source>the name must end in .png</source>
        <translation>이름은 .png로 끝나야 합니다</translation>
    </message>
    <message>
        <source>the new loops of %1 cannot be written into this file; if it imports TVMScript under another name than T, change that first</source>
        <translation>%1의 새 루프를 이 파일에 쓸 수 없습니다. TVMScript를 T가 아닌 이름으로 임포트한다면 먼저 그것을 바꾸십시오</translation>
    </message>
    <message>
        <source>the new tensors that %1 writes must follow all that it reads</source>
        <translation>%1이(가) 쓰는 새 텐서는 읽는 텐서 모두의 뒤에 와야 합니다</translation>
    </message>
    <message>
        <source>the number of lost samples is negative</source>
        <translation>잃어버린 샘플 수가 음수입니다</translation>
    </message>
    <message>
        <source>the operator %1 is not supported</source>
        <translation>연산자 %1은(는) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>the output %1: %2</source>
        <translation>출력 %1: %E2</translation>
    </message>
    <message>
        <source>the parallel loop %1 may race: which elements of %2 an iteration touches cannot be worked out from the text, and the loop writes that buffer</source>
        <translation>병렬 루프 %1에 경쟁 상태가 있을 수 있습니다. 한 반복이 %2의 어느 원소에 접근하는지 텍스트로는 알 수 없는데 루프가 그 버퍼에 씁니다</translation>
    </message>
    <message>
        <source>the parallel loop %1 races, so its results can change from run to run: %1 = %2 reads %3 on line %4, and %1 = %5 writes it on line %6</source>
        <translation>병렬 루프 %1에 경쟁 상태가 있어 실행마다 결과가 달라질 수 있습니다. %1 = %2일 때 %4행에서 %3을(를) 읽고, %1 = %5일 때 %6행에서 같은 곳에 씁니다</translation>
    </message>
    <message>
        <source>the parallel loop %1 races, so its results can change from run to run: %1 = %2 writes %3 on line %4, and %1 = %5 reads it on line %6</source>
        <translation>병렬 루프 %1에 경쟁 상태가 있어 실행마다 결과가 달라질 수 있습니다. %1 = %2일 때 %4행에서 %3에 쓰고, %1 = %5일 때 %6행에서 이를 읽습니다</translation>
    </message>
    <message>
        <source>the parallel loop %1 races, so its results can change from run to run: %1 = %2 writes %3 on line %4, and %1 = %5 writes it on line %6</source>
        <translation>병렬 루프 %1에 경쟁 상태가 있어 실행마다 결과가 달라질 수 있습니다. %1 = %2일 때 %4행에서 %3에 쓰고, %1 = %5일 때도 %6행에서 같은 곳에 씁니다</translation>
    </message>
    <message>
        <source>the parameter %1 has no shape and dtype to make a value from; give one with --input %1=FILE</source>
        <translation>매개변수 %1에는 값을 만들 shape과 dtype이 없습니다. --input %1=FILE로 지정하십시오</translation>
    </message>
    <message>
        <source>the parameter %1 has no shape: it needs a T.match_buffer</source>
        <translation>매개변수 %1에 shape이 없습니다. T.match_buffer가 필요합니다</translation>
    </message>
    <message>
        <source>the parameter %1 is a vector: pass it in a buffer</source>
        <translation>매개변수 %1이(가) 벡터입니다. 버퍼로 전달하십시오</translation>
    </message>
    <message>
        <source>the parameter %1 of %2</source>
        <translation>%2의 매개변수 %1</translation>
    </message>
    <message>
        <source>the part of Loopscope that reads programs</source>
        <translation>Loopscope에서 프로그램을 읽는 부분</translation>
    </message>
    <message>
        <source>the part of Loopscope that reads x86-64 binaries, with LLVM 22 and libdw</source>
        <translation>Loopscope에서 LLVM 22와 libdw로 x86-64 바이너리를 읽는 부분</translation>
    </message>
    <message>
        <source>the part of Loopscope that runs programs</source>
        <translation>Loopscope에서 프로그램을 실행하는 부분</translation>
    </message>
    <message>
        <source>the parts [%1] do not add up to %2</source>
        <translation>부분 [%1]의 합이 %2이(가) 아닙니다</translation>
    </message>
    <message>
        <source>the pickle has a string of more than %1, which is the limit</source>
        <translation>pickle에 한도인 %1을(를) 넘는 문자열이 있습니다</translation>
    </message>
    <message>
        <source>the pickle has more than %1 lists and dicts, which is the limit</source>
        <translation>pickle의 리스트와 딕셔너리가 한도인 %1개를 넘습니다</translation>
    </message>
    <message>
        <source>the pickle is cut short before the end of any snapshot&apos;s segments</source>
        <translation>이 pickle은 스냅숏의 세그먼트가 끝나기 전에 잘렸습니다</translation>
    </message>
    <message>
        <source>the pickle is damaged near byte %1: %2</source>
        <translation>pickle이 %1바이트 근처에서 손상되었습니다: %E2</translation>
    </message>
    <message>
        <source>the pickle repeats its own lists far more often than a snapshot does</source>
        <translation>이 pickle은 스냅숏보다 훨씬 자주 자신의 리스트를 되풀이합니다</translation>
    </message>
    <message>
        <source>the plane at the cut has lost the names of its events</source>
        <translation>잘린 곳의 plane은 이벤트 이름을 잃었습니다</translation>
    </message>
    <message>
        <source>the pprof profile has no sample types</source>
        <translation>pprof 프로파일에 샘플 유형이 없습니다</translation>
    </message>
    <message>
        <source>the pprof profile is cut short or damaged. Its names come last, so no part can be read</source>
        <translation>pprof 프로파일이 잘렸거나 손상되었습니다. 이름이 맨 끝에 오므로 어느 부분도 읽을 수 없습니다</translation>
    </message>
    <message>
        <source>the program has no kernels</source>
        <translation>프로그램에 커널이 없습니다</translation>
    </message>
    <message>
        <source>the range is outside the trace, which lasts %1</source>
        <translation>범위가 트레이스(길이 %1) 밖에 있습니다</translation>
    </message>
    <message>
        <source>the range must start before it ends</source>
        <translation>범위의 시작은 끝보다 앞서야 합니다</translation>
    </message>
    <message>
        <source>the range of %1 is not fixed</source>
        <translation>%1의 범위가 고정되어 있지 않습니다</translation>
    </message>
    <message>
        <source>the read of %1 on line %2</source>
        <translation>%2행의 %1 읽기</translation>
    </message>
    <message>
        <source>the read of %1 on line %2 would then follow %3</source>
        <translation>그러면 %2행의 %1 읽기가 %T3 뒤에 오게 됩니다</translation>
    </message>
    <message>
        <source>the recording is from a file, so its command must be given again</source>
        <translation>파일에서 연 기록이므로 명령을 다시 지정해야 합니다</translation>
    </message>
    <message>
        <source>the recording would be saved over a file of the command</source>
        <translation>기록을 저장하면 명령의 파일을 덮어쓰게 됩니다</translation>
    </message>
    <message>
        <source>the rest of a damaged plane</source>
        <translation>손상된 plane의 나머지</translation>
    </message>
    <message>
        <source>the result %1 is a sequence or a map</source>
        <translation>결과 %1이(가) 시퀀스나 맵입니다</translation>
    </message>
    <message>
        <source>the run failed: %1</source>
        <translation>실행에 실패했습니다: %E1</translation>
    </message>
    <message>
        <source>the run was saved in format %1 by a newer Loopscope; this one reads up to format %2</source>
        <translation>더 새로운 Loopscope가 형식 %1(으)로 저장한 실행입니다. 이 버전은 형식 %2까지 읽습니다</translation>
    </message>
    <message>
        <source>the run was saved without the times of its samples, so it has loop times only as a whole; run it again</source>
        <translation>샘플의 시각 없이 저장된 실행이라 루프 시간은 전체에 대해서만 있습니다. 다시 실행하십시오</translation>
    </message>
    <message>
        <source>the run would be saved over its own program</source>
        <translation>실행을 저장하면 그 프로그램을 덮어쓰게 됩니다</translation>
    </message>
    <message>
        <source>the run would be saved over one of its inputs</source>
        <translation>실행을 저장하면 그 입력 하나를 덮어쓰게 됩니다</translation>
    </message>
    <message>
        <source>the sampler is auto, perf or timer, not &apos;%1&apos;</source>
        <translation>샘플러는 auto, perf 또는 timer여야 합니다. 주어진 값: &apos;%1&apos;</translation>
    </message>
    <message>
        <source>the samples are not in order of time</source>
        <translation>샘플이 시간순이 아닙니다</translation>
    </message>
    <message>
        <source>the saved run does not hold the whole program</source>
        <translation>저장된 실행에 프로그램 전체가 들어 있지 않습니다</translation>
    </message>
    <message>
        <source>the schedule</source>
        <translation>이 스케줄</translation>
    </message>
    <message>
        <source>the scope %1 of %2 is not supported</source>
        <translation>%2의 스코프 %1은(는) 지원하지 않습니다</translation>
    </message>
    <message>
        <source>the script has no constant %1; its constants are %2</source>
        <translation>스크립트에 상수 %1이(가) 없습니다. 있는 상수: %2</translation>
    </message>
    <message>
        <source>the script has no constants, such as %1 = 4</source>
        <translation>스크립트에 %1 = 4 같은 상수가 없습니다</translation>
    </message>
    <message>
        <source>the script is nested more than %1 deep</source>
        <translation>스크립트가 %1단계를 넘게 중첩되었습니다</translation>
    </message>
    <message>
        <source>the script is not valid JSON: %1</source>
        <translation>스크립트가 올바른 JSON이 아닙니다: %1</translation>
    </message>
    <message>
        <source>the selection has no scope to fold</source>
        <translation>선택한 항목에 접을 스코프가 없습니다</translation>
    </message>
    <message>
        <source>the selection has no scope to open</source>
        <translation>선택한 항목에 펼칠 스코프가 없습니다</translation>
    </message>
    <message>
        <source>the selection has no tensor called &apos;%1&apos;</source>
        <translation>선택한 항목에 &apos;%1&apos; 텐서가 없습니다</translation>
    </message>
    <message>
        <source>the shapes [%1] and [%2] cannot be broadcast together</source>
        <translation>shape [%1]와(과) [%2]은(는) 함께 브로드캐스트할 수 없습니다</translation>
    </message>
    <message>
        <source>the size %1 has no value; give it one with --dim %1=N</source>
        <translation>크기 %1에 값이 없습니다. --dim %1=N으로 지정하십시오</translation>
    </message>
    <message>
        <source>the sizes in the snapshot are impossibly large</source>
        <translation>스냅숏의 크기가 터무니없이 큽니다</translation>
    </message>
    <message>
        <source>the slowest of %1 threads takes %2% longer than an even share, because %3</source>
        <translation>스레드 %1개 중 가장 느린 것이 고르게 나눈 몫보다 %2% 더 걸립니다. 이유: %T3</translation>
    </message>
    <message>
        <source>the snapshot has more than %1 events, which is the limit</source>
        <translation>스냅숏의 이벤트가 한도인 %1개를 넘습니다</translation>
    </message>
    <message>
        <source>the snapshot has no memory on any device</source>
        <translation>스냅숏에 어느 장치의 메모리도 없습니다</translation>
    </message>
    <message>
        <source>the snapshot has no times. Give --at the number of an event, such as &apos;#100&apos;</source>
        <translation>스냅숏에 시각이 없습니다. --at에 &apos;#100&apos;처럼 이벤트 번호를 지정하십시오</translation>
    </message>
    <message>
        <source>the sparse %1 has the index %2, which is outside an axis of %3</source>
        <translation>희소 텐서 %1의 인덱스 %2이(가) 길이 %3인 축을 벗어납니다</translation>
    </message>
    <message>
        <source>the sparse %1 needs an index for each value</source>
        <translation>희소 텐서 %1에는 값마다 인덱스가 필요합니다</translation>
    </message>
    <message>
        <source>the stacks have different units: %1 in one file, and %2 in another</source>
        <translation>스택의 단위가 다릅니다. 한 파일은 %1, 다른 파일은 %2입니다</translation>
    </message>
    <message>
        <source>the stacks have more than %1 different calls, which is the limit</source>
        <translation>스택의 서로 다른 호출이 한도인 %1개를 넘습니다</translation>
    </message>
    <message>
        <source>the statement has more than %1 parts</source>
        <translation>문의 구성 요소가 %1개를 넘습니다</translation>
    </message>
    <message>
        <source>the statement on line %1 stands between the loops %2 and %3</source>
        <translation>%1행의 문이 루프 %2와(과) %3 사이에 있습니다</translation>
    </message>
    <message>
        <source>the steps of this trace have no phases</source>
        <translation>이 트레이스의 스텝에는 단계가 없습니다</translation>
    </message>
    <message>
        <source>the string &quot;%1&quot;</source>
        <translation>문자열 &quot;%1&quot;</translation>
    </message>
    <message>
        <source>the table has more than %1 columns</source>
        <translation>표의 열이 %1개를 넘습니다</translation>
    </message>
    <message>
        <source>the table has more than %1 metrics</source>
        <translation>표의 지표가 %1개를 넘습니다</translation>
    </message>
    <message>
        <source>the table holds more than %1, which is the limit</source>
        <translation>표의 내용이 한도인 %1을(를) 넘습니다</translation>
    </message>
    <message>
        <source>the text is UTF-16. Save it as UTF-8</source>
        <translation>텍스트가 UTF-16입니다. UTF-8로 저장하십시오</translation>
    </message>
    <message>
        <source>the text leaves a choice of type for some omitted weights, so these were assumed: %1; --input gives a weight its own type</source>
        <translation>생략된 일부 가중치의 타입이 텍스트로 정해지지 않아 다음과 같이 가정했습니다: %1. --input으로 가중치에 타입을 줄 수 있습니다</translation>
    </message>
    <message>
        <source>the text of %1 was not found</source>
        <translation>%1의 텍스트를 찾지 못했습니다</translation>
    </message>
    <message>
        <source>the thread-bound loops of %1 ran as plain loops, so its times say nothing of a GPU</source>
        <translation>%1의 스레드 바인딩 루프가 일반 루프로 실행되었으므로 이 시간은 GPU에 대해 알려 주는 것이 없습니다</translation>
    </message>
    <message>
        <source>the time of %1 and %2 more is not representative: %3</source>
        <translation>%1 외 %2개의 시간은 대표성이 없습니다: %E3</translation>
    </message>
    <message>
        <source>the time of %1 is not representative: %2</source>
        <translation>%1의 시간은 대표성이 없습니다: %E2</translation>
    </message>
    <message>
        <source>the timer was asked for</source>
        <translation>타이머를 쓰도록 지정했습니다</translation>
    </message>
    <message>
        <source>the timer&apos;s library %1 is missing</source>
        <translation>타이머의 라이브러리 %1이(가) 없습니다</translation>
    </message>
    <message>
        <source>the trace has more than %1 slices, which is the limit</source>
        <translation>트레이스의 슬라이스가 한도인 %1개를 넘습니다</translation>
    </message>
    <message>
        <source>the tuple has no item %1</source>
        <translation>튜플에 항목 %1이(가) 없습니다</translation>
    </message>
    <message>
        <source>the tuple has no such item</source>
        <translation>튜플에 그런 항목이 없습니다</translation>
    </message>
    <message>
        <source>the two recordings may be of different amounts of work</source>
        <translation>두 기록의 작업량이 다를 수 있습니다</translation>
    </message>
    <message>
        <source>the type %1 cannot be run</source>
        <translation>타입 %1은(는) 실행할 수 없습니다</translation>
    </message>
    <message>
        <source>the units that run %1</source>
        <translation>%1을(를) 실행하는 유닛</translation>
    </message>
    <message>
        <source>the value of %1 needs Python, which is never run</source>
        <translation>%1의 값에는 Python이 필요한데 Python은 실행하지 않습니다</translation>
    </message>
    <message>
        <source>the vectors of T.Shuffle must have one element type</source>
        <translation>T.Shuffle의 벡터는 원소 타입이 같아야 합니다</translation>
    </message>
    <message>
        <source>the weights are impossibly large</source>
        <translation>가중치가 터무니없이 큽니다</translation>
    </message>
    <message>
        <source>the workers&apos; tracks end after %1 slices; the loops&apos; totals have them all</source>
        <translation>워커의 트랙은 슬라이스 %1개에서 끝납니다. 루프의 합계에는 모두 들어 있습니다</translation>
    </message>
    <message>
        <source>the write of %1 on line %2</source>
        <translation>%2행의 %1 쓰기</translation>
    </message>
    <message>
        <source>the zstd data is corrupt</source>
        <translation>zstd 데이터가 손상되었습니다</translation>
    </message>
    <message>
        <source>the zstd data is cut short</source>
        <translation>zstd 데이터가 잘렸습니다</translation>
    </message>
    <message>
        <source>their slices</source>
        <translation>해당 슬라이스</translation>
    </message>
    <message>
        <source>their work on the GPU</source>
        <translation>GPU에서의 작업</translation>
    </message>
    <message>
        <source>there are no events in these files. Open the kernel_trace.csv too, if rocprofv3 wrote one</source>
        <translation>이 파일들에는 이벤트가 없습니다. rocprofv3가 kernel_trace.csv를 만들었다면 함께 여십시오</translation>
    </message>
    <message>
        <source>there are no times to compare with: %1</source>
        <translation>비교할 시간이 없습니다: %E1</translation>
    </message>
    <message>
        <source>there are no times to report</source>
        <translation>보고할 시간이 없습니다</translation>
    </message>
    <message>
        <source>there is more than one function called %1; choose one with --function: %2</source>
        <translation>%1 함수가 둘 이상입니다. --function으로 고르십시오: %2</translation>
    </message>
    <message>
        <source>there is no NVIDIA driver: %1</source>
        <translation>NVIDIA 드라이버가 없습니다: %1</translation>
    </message>
    <message>
        <source>there is no advice with steps to try</source>
        <translation>시도할 단계가 있는 조언이 없습니다</translation>
    </message>
    <message>
        <source>there is no argument &quot;%1&quot;. It takes %2</source>
        <translation>&quot;%1&quot; 인수는 없습니다. 받는 인수: %2</translation>
    </message>
    <message>
        <source>there is no argument &quot;%1&quot;. It takes none</source>
        <translation>&quot;%1&quot; 인수는 없습니다. 인수를 받지 않습니다</translation>
    </message>
    <message>
        <source>there is no backend called &apos;%1&apos;; choose from %2, or %3 alone</source>
        <translation>&apos;%1&apos; 백엔드가 없습니다. %2 중에서 고르거나 %3만 지정하십시오</translation>
    </message>
    <message>
        <source>there is no class &apos;%1&apos;. The classes are: %2</source>
        <translation>&apos;%1&apos; 분류가 없습니다. 있는 분류: %2</translation>
    </message>
    <message>
        <source>there is no command to record</source>
        <translation>기록할 명령이 없습니다</translation>
    </message>
    <message>
        <source>there is no display to open a window on; see loopscope --help for commands that need none</source>
        <translation>창을 열 디스플레이가 없습니다. 디스플레이가 필요 없는 명령은 loopscope --help를 참조하십시오</translation>
    </message>
    <message>
        <source>there is no example &apos;%1&apos;. The examples are:%2</source>
        <translation>&apos;%1&apos; 예제가 없습니다. 있는 예제:%2</translation>
    </message>
    <message>
        <source>there is no file for result %1; name it one of %2</source>
        <translation>결과 %1에 해당하는 파일이 없습니다. 다음 중 하나로 이름을 지으십시오: %2</translation>
    </message>
    <message>
        <source>there is no function called %1; choose one with --function: %2</source>
        <translation>%1 함수가 없습니다. --function으로 고르십시오: %2</translation>
    </message>
    <message>
        <source>there is no function to run</source>
        <translation>실행할 함수가 없습니다</translation>
    </message>
    <message>
        <source>there is no kernel %1; choose a kernel with --function: %2</source>
        <translation>커널 %1이(가) 없습니다. --function으로 커널을 고르십시오: %2</translation>
    </message>
    <message>
        <source>there is no key %1</source>
        <translation>키 %1이(가) 없습니다</translation>
    </message>
    <message>
        <source>there is no loop %1; the loops are %2</source>
        <translation>루프 %1이(가) 없습니다. 있는 루프: %2</translation>
    </message>
    <message>
        <source>there is no process %1</source>
        <translation>프로세스 %1이(가) 없습니다</translation>
    </message>
    <message>
        <source>there is no result %1 to compare the file with: the last is result %2</source>
        <translation>파일과 비교할 결과 %1이(가) 없습니다. 마지막은 결과 %2입니다</translation>
    </message>
    <message>
        <source>there is no such command. There are: %1</source>
        <translation>그런 명령이 없습니다. 있는 명령: %1</translation>
    </message>
    <message>
        <source>there is no such folder</source>
        <translation>그런 폴더가 없습니다</translation>
    </message>
    <message>
        <source>there is no such step; the steps are %1</source>
        <translation>그런 단계가 없습니다. 있는 단계: %1</translation>
    </message>
    <message>
        <source>there is no timeline to replay</source>
        <translation>리플레이할 타임라인이 없습니다</translation>
    </message>
    <message>
        <source>there is no trace in the archive</source>
        <translation>아카이브에 트레이스가 없습니다</translation>
    </message>
    <message>
        <source>there is no trace in the archive. %1</source>
        <translation>아카이브에 트레이스가 없습니다. %E1</translation>
    </message>
    <message>
        <source>there is no trace in the folder. %1</source>
        <translation>폴더에 트레이스가 없습니다. %E1</translation>
    </message>
    <message>
        <source>there is no view &apos;%1&apos;. There are: %2</source>
        <translation>&apos;%1&apos; 뷰가 없습니다. 있는 뷰: %2</translation>
    </message>
    <message>
        <source>there is not enough memory</source>
        <translation>메모리가 부족합니다</translation>
    </message>
    <message>
        <source>these %1 have no samples</source>
        <translation>이 %E1에는 샘플이 없습니다</translation>
    </message>
    <message>
        <source>these are a model&apos;s weights, and no profile. Open an ONNX export of the model, from torch.onnx.export(model, inputs, &quot;model.onnx&quot;), or record its program: loopscope record -o run.json -- COMMAND</source>
        <translation>프로파일이 아니라 모델의 가중치입니다. torch.onnx.export(model, inputs, &quot;model.onnx&quot;)로 내보낸 ONNX 모델을 열거나 프로그램을 기록하십시오: loopscope record -o run.json -- COMMAND</translation>
    </message>
    <message>
        <source>these are the latencies of trtexec&apos;s runs. For the times of its layers, run: trtexec --onnx=MODEL.onnx --separateProfileRun --exportProfile=profile.json</source>
        <translation>trtexec 실행별 지연 시간입니다. 레이어별 시간을 얻으려면 다음을 실행하십시오: trtexec --onnx=MODEL.onnx --separateProfileRun --exportProfile=profile.json</translation>
    </message>
    <message>
        <source>these stacks have two counts each, as difffolded.pl writes them. Give the two original files to loopscope compare</source>
        <translation>이 스택에는 difffolded.pl의 출력처럼 횟수가 두 개씩 있습니다. 원본 파일 두 개를 loopscope compare에 지정하십시오</translation>
    </message>
    <message>
        <source>they share only %1 iterations</source>
        <translation>나눠 가질 반복이 %1번뿐입니다</translation>
    </message>
    <message>
        <source>they were saved in format %1 by a newer Loopscope</source>
        <translation>더 새로운 Loopscope가 형식 %1(으)로 저장했습니다</translation>
    </message>
    <message>
        <source>this JSON is not a trace: it has no &quot;traceEvents&quot;, and no entries with &quot;ph&quot;</source>
        <translation>이 JSON은 트레이스가 아닙니다. &quot;traceEvents&quot;도, &quot;ph&quot;가 있는 항목도 없습니다</translation>
    </message>
    <message>
        <source>this SQLite database is not a trace: neither Nsight Systems, rocprofv3 nor Loopscope wrote it</source>
        <translation>이 SQLite 데이터베이스는 트레이스가 아닙니다. Nsight Systems, rocprofv3, Loopscope 중 어느 것이 만든 것도 아닙니다</translation>
    </message>
    <message>
        <source>this file has no timeline, and so no slices. See loopscope summary</source>
        <translation>이 파일에는 타임라인이 없어 슬라이스도 없습니다. loopscope summary를 참조하십시오</translation>
    </message>
    <message>
        <source>this is Ascend&apos;s profiler database. Open the trace_view.json beside it, which export_type=&quot;text&quot; writes</source>
        <translation>Ascend 프로파일러의 데이터베이스입니다. export_type=&quot;text&quot;로 만들어지는 옆의 trace_view.json을 여십시오</translation>
    </message>
    <message>
        <source>this is Ascend&apos;s table of kernels. Open the trace_view.json beside it</source>
        <translation>Ascend의 커널 표입니다. 옆의 trace_view.json을 여십시오</translation>
    </message>
    <message>
        <source>this is C source code, which Loopscope does not compile. Build and record it, and open the result: cc -O2 -g %1 -o program -lm &amp;&amp; loopscope record -o run.json -- ./program</source>
        <translation>Loopscope가 컴파일하지 않는 C 소스 코드입니다. 빌드하고 기록한 뒤 그 결과를 여십시오: cc -O2 -g %1 -o program -lm &amp;&amp; loopscope record -o run.json -- ./program</translation>
    </message>
    <message>
        <source>this is C++ source code, which Loopscope does not compile. Build and record it, and open the result: c++ -O2 -g %1 -o program &amp;&amp; loopscope record -o run.json -- ./program</source>
        <translation>Loopscope가 컴파일하지 않는 C++ 소스 코드입니다. 빌드하고 기록한 뒤 그 결과를 여십시오: c++ -O2 -g %1 -o program &amp;&amp; loopscope record -o run.json -- ./program</translation>
    </message>
    <message>
        <source>this is TensorBoard&apos;s log of scalars. Open the .xplane.pb under plugins/profile beside it</source>
        <translation>TensorBoard의 스칼라 로그입니다. 옆의 plugins/profile 아래에 있는 .xplane.pb를 여십시오</translation>
    </message>
    <message>
        <source>this is a 7z or RAR archive. Unpack it first, or pack the traces as .tar.gz or .zip</source>
        <translation>7z 또는 RAR 아카이브입니다. 먼저 풀거나 트레이스를 .tar.gz나 .zip으로 묶으십시오</translation>
    </message>
    <message>
        <source>this is a Chakra execution trace, which is meant for simulators. Open the PyTorch trace that it was made from, from profiler.export_chrome_trace(&quot;trace.json&quot;)</source>
        <translation>시뮬레이터용 Chakra 실행 트레이스입니다. 그 원본인, profiler.export_chrome_trace(&quot;trace.json&quot;)로 저장한 PyTorch 트레이스를 여십시오</translation>
    </message>
    <message>
        <source>this is a Git LFS pointer. Fetch the file itself with git lfs pull</source>
        <translation>Git LFS 포인터입니다. git lfs pull로 실제 파일을 받으십시오</translation>
    </message>
    <message>
        <source>this is a PyTorch execution trace, which has operators and no durations. Open the trace that was recorded with it, from profiler.export_chrome_trace(&quot;trace.json&quot;)</source>
        <translation>PyTorch 실행 트레이스라서 연산자만 있고 지속 시간이 없습니다. 함께 기록해 profiler.export_chrome_trace(&quot;trace.json&quot;)로 저장한 트레이스를 여십시오</translation>
    </message>
    <message>
        <source>this is a TensorRT engine. Profile it, and open the result: trtexec --loadEngine=%1 --separateProfileRun --exportProfile=%2</source>
        <translation>TensorRT 엔진입니다. 프로파일링한 뒤 그 결과를 여십시오: trtexec --loadEngine=%1 --separateProfileRun --exportProfile=%2</translation>
    </message>
    <message>
        <source>this is a Triton kernel, and Loopscope never runs Python. Profile it, and open the result: nsys profile --export sqlite -o trace python %1 (for its metrics: ncu --csv --log-file metrics.csv python %1)</source>
        <translation>Triton 커널인데 Loopscope는 Python을 실행하지 않습니다. 프로파일링한 뒤 그 결과를 여십시오: nsys profile --export sqlite -o trace python %1 (지표는 ncu --csv --log-file metrics.csv python %1)</translation>
    </message>
    <message>
        <source>this is a cProfile file, which has callers and no whole stacks. Sample the program, and open the result: py-spy record --format speedscope -o profile.json -- python SCRIPT.py</source>
        <translation>cProfile 파일이라 호출자만 있고 전체 스택이 없습니다. 프로그램을 샘플링한 뒤 그 결과를 여십시오: py-spy record --format speedscope -o profile.json -- python SCRIPT.py</translation>
    </message>
    <message>
        <source>this is a compiled program or library. Record it, and open the result: loopscope record -o run.json -- %1</source>
        <translation>컴파일된 프로그램이나 라이브러리입니다. 기록한 뒤 그 결과를 여십시오: loopscope record -o run.json -- %1</translation>
    </message>
    <message>
        <source>this is a folder of dumps; give one of its files, or use loopscope passes</source>
        <translation>덤프 폴더입니다. 그 안의 파일 하나를 지정하거나 loopscope passes를 쓰십시오</translation>
    </message>
    <message>
        <source>this is a profile of another model: %1 of its %2 nodes are in %3</source>
        <translation>다른 모델의 프로파일입니다. 노드 %2개 중 %1개가 %3에 있습니다</translation>
    </message>
    <message>
        <source>this is a raw memory timeline from PyTorch&apos;s export_memory_timeline, which has no stacks. Open a snapshot from torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;), or a trace that was recorded with profile_memory=True</source>
        <translation>PyTorch의 export_memory_timeline이 만든 원시 메모리 타임라인이라 스택이 없습니다. torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;)로 만든 스냅숏이나 profile_memory=True로 기록한 트레이스를 여십시오</translation>
    </message>
    <message>
        <source>this is a table of rocprofv3&apos;s statistics or counters, which has no timeline. Open the kernel_trace.csv beside it, or record one: rocprofv3 --sys-trace --output-format csv -- COMMAND</source>
        <translation>rocprofv3의 통계나 카운터 표라서 타임라인이 없습니다. 옆의 kernel_trace.csv를 열거나 새로 기록하십시오: rocprofv3 --sys-trace --output-format csv -- COMMAND</translation>
    </message>
    <message>
        <source>this is a trace, which has no frames; use loopscope summary</source>
        <translation>트레이스에는 프레임이 없습니다. loopscope summary를 쓰십시오</translation>
    </message>
    <message>
        <source>this is an .rpd file from rocmProfileData. Convert it with that project&apos;s tool, and open the result: python3 tools/rpd2tracing.py %1 %2</source>
        <translation>rocmProfileData의 .rpd 파일입니다. 그 프로젝트의 도구로 변환한 뒤 결과를 여십시오: python3 tools/rpd2tracing.py %1 %2</translation>
    </message>
    <message>
        <source>this is an archive, and is read only where it is named. Open it by itself</source>
        <translation>아카이브는 직접 지정했을 때만 읽습니다. 따로 여십시오</translation>
    </message>
    <message>
        <source>this is neither a trace, an ONNX model nor TVMScript, which is text</source>
        <translation>트레이스도, ONNX 모델도, 텍스트인 TVMScript도 아닙니다</translation>
    </message>
    <message>
        <source>this is not UTF-8 text: it holds NUL bytes, as binary and UTF-16 files do</source>
        <translation>UTF-8 텍스트가 아닙니다. 바이너리나 UTF-16 파일처럼 NUL 바이트가 들어 있습니다</translation>
    </message>
    <message>
        <source>this is not a .npy file; write it with numpy.save</source>
        <translation>.npy 파일이 아닙니다. numpy.save로 저장하십시오</translation>
    </message>
    <message>
        <source>this is not a .npz file: it holds %1</source>
        <translation>.npz 파일이 아닙니다. %1이(가) 들어 있습니다</translation>
    </message>
    <message>
        <source>this is not a .npz file; write it with numpy.savez</source>
        <translation>.npz 파일이 아닙니다. numpy.savez로 저장하십시오</translation>
    </message>
    <message>
        <source>this is not a folder with two or more files such as 012_FuseOps.py</source>
        <translation>012_FuseOps.py 같은 파일이 둘 이상 있는 폴더가 아닙니다</translation>
    </message>
    <message>
        <source>this is not a perf.data</source>
        <translation>perf.data가 아닙니다</translation>
    </message>
    <message>
        <source>this is not a profile from ONNX Runtime with the times of nodes, nor one from trtexec</source>
        <translation>노드별 시간이 있는 ONNX Runtime 프로파일도, trtexec 프로파일도 아닙니다</translation>
    </message>
    <message>
        <source>this is not a program; to read a trace or a saved run, use loopscope summary</source>
        <translation>프로그램이 아닙니다. 트레이스나 저장된 실행을 읽으려면 loopscope summary를 쓰십시오</translation>
    </message>
    <message>
        <source>this is not a saved run or a recording, so it has no loops</source>
        <translation>저장된 실행이나 기록이 아니므로 루프가 없습니다</translation>
    </message>
    <message>
        <source>this is not a table of GPU peaks: %1</source>
        <translation>GPU 피크 표가 아닙니다: %E1</translation>
    </message>
    <message>
        <source>this is not a trace: it is not JSON, a Perfetto trace, an XPlane, a profiler&apos;s database or CSV, a memory snapshot or sampled stacks</source>
        <translation>트레이스가 아닙니다. JSON, Perfetto 트레이스, XPlane, 프로파일러의 데이터베이스나 CSV, 메모리 스냅숏, 샘플링한 스택 중 어느 것도 아닙니다</translation>
    </message>
    <message>
        <source>this is not a trace: it starts as JSON does, but has no readable event. %1 (%2).</source>
        <translation>트레이스가 아닙니다. JSON처럼 시작하지만 읽을 수 있는 이벤트가 없습니다. %T1(%E2).</translation>
    </message>
    <message>
        <source>this is not a trace: it starts as JSON does, but has no readable event. %1.</source>
        <translation>트레이스가 아닙니다. JSON처럼 시작하지만 읽을 수 있는 이벤트가 없습니다. %T1.</translation>
    </message>
    <message>
        <source>this is not a whole ONNX model: it is cut short, damaged or compressed</source>
        <translation>온전한 ONNX 모델이 아닙니다. 잘렸거나 손상되었거나 압축되어 있습니다</translation>
    </message>
    <message>
        <source>this is not an ONNX tensor</source>
        <translation>ONNX 텐서가 아닙니다</translation>
    </message>
    <message>
        <source>this is rocprof-compute&apos;s database, which has counters and no timeline. Record one: rocprofv3 --sys-trace -- COMMAND</source>
        <translation>rocprof-compute의 데이터베이스라서 카운터만 있고 타임라인이 없습니다. 새로 기록하십시오: rocprofv3 --sys-trace -- COMMAND</translation>
    </message>
    <message>
        <source>this is source code for a GPU, which Loopscope does not compile. Build it, profile the program, and open the result: nsys profile --export sqlite -o trace ./PROGRAM (on AMD: rocprofv3 --sys-trace -- ./PROGRAM)</source>
        <translation>Loopscope가 컴파일하지 않는 GPU 소스 코드입니다. 빌드하고 프로파일링한 뒤 그 결과를 여십시오: nsys profile --export sqlite -o trace ./PROGRAM (AMD에서는 rocprofv3 --sys-trace -- ./PROGRAM)</translation>
    </message>
    <message>
        <source>this is the output of perf script. Open the perf.data that it came from, or fold it and open the result: stackcollapse-perf.pl %1 &gt; %2</source>
        <translation>perf script의 출력입니다. 원본 perf.data를 열거나, 접은 뒤 그 결과를 여십시오: stackcollapse-perf.pl %1 &gt; %2</translation>
    </message>
    <message>
        <source>this needs %1, which is not installed or cannot be started (%2). The wheel works only on traces, with the commands of `loopscope --help` from summary to export. For all of Loopscope, unpack its portable archive, which `./dev archive` makes in its source folder, or build it there with `./dev run`</source>
        <translation>%E1이(가) 필요한데 설치되지 않았거나 시작할 수 없습니다(%2). wheel은 `loopscope --help`의 summary부터 export까지의 명령으로 트레이스만 다룹니다. Loopscope 전체를 쓰려면 소스 폴더에서 `./dev archive`로 만드는 포터블 아카이브를 풀거나 그곳에서 `./dev run`으로 빌드하십시오</translation>
    </message>
    <message>
        <source>this perf.data has no samples</source>
        <translation>이 perf.data에는 샘플이 없습니다</translation>
    </message>
    <message>
        <source>this perf.data has no samples before the place where it is damaged</source>
        <translation>이 perf.data에는 손상된 곳 앞에 샘플이 없습니다</translation>
    </message>
    <message>
        <source>this perf.data has no samples of addresses; `perf record` writes those</source>
        <translation>이 perf.data에는 주소 샘플이 없습니다. 주소 샘플은 `perf record`가 기록합니다</translation>
    </message>
    <message>
        <source>this perf.data is cut short or damaged before its first sample</source>
        <translation>이 perf.data는 첫 샘플 전에 잘렸거나 손상되었습니다</translation>
    </message>
    <message>
        <source>this pickle is no memory snapshot, since it has no &quot;segments&quot;. Write one with torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;)</source>
        <translation>이 pickle에는 &quot;segments&quot;가 없으므로 메모리 스냅숏이 아닙니다. torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;)로 만드십시오</translation>
    </message>
    <message>
        <source>this pickle names or calls Python code (opcode %1 at byte %2), which Loopscope never runs. A memory snapshot is plain data: write one with torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;)</source>
        <translation>이 pickle은 Python 코드를 참조하거나 호출하는데(%2바이트의 opcode %1) Loopscope는 이를 실행하지 않습니다. 메모리 스냅숏은 단순 데이터입니다. torch.cuda.memory._dump_snapshot(&quot;snapshot.pickle&quot;)로 만드십시오</translation>
    </message>
    <message>
        <source>this slice of %1 is not supported</source>
        <translation>%1의 이런 슬라이스는 지원하지 않습니다</translation>
    </message>
    <message>
        <source>this speedscope file has no &quot;%1&quot;, so it may be cut short</source>
        <translation>이 speedscope 파일에는 &quot;%1&quot;이(가) 없어 잘렸을 수 있습니다</translation>
    </message>
    <message>
        <source>this statement needs Python, which is never run</source>
        <translation>이 문에는 Python이 필요한데 Python은 실행하지 않습니다</translation>
    </message>
    <message>
        <source>this would not change the outer %1: in the classic dialect a scalar cannot be assigned again, so use a buffer</source>
        <translation>바깥의 %1은(는) 바뀌지 않습니다. 기존 방언에서는 스칼라에 다시 대입할 수 없으므로 버퍼를 쓰십시오</translation>
    </message>
    <message>
        <source>threads cannot be pinned: %1</source>
        <translation>스레드를 고정할 수 없습니다: %1</translation>
    </message>
    <message>
        <source>threads exchange values through %1 where only some of them come, so they cannot wait for each other</source>
        <translation>일부 스레드만 도달하는 곳에서 %1을(를) 통해 값을 주고받으므로 서로를 기다릴 수 없습니다</translation>
    </message>
    <message>
        <source>threads exchange values through the shared buffer %1, which needs a GPU</source>
        <translation>스레드가 공유 버퍼 %1을(를) 통해 값을 주고받으므로 GPU가 필요합니다</translation>
    </message>
    <message>
        <source>totals that have no start</source>
        <translation>시작 시각이 없는 합계</translation>
    </message>
    <message>
        <source>trtexec&apos;s profile is damaged before its first layer</source>
        <translation>trtexec의 프로파일이 첫 레이어 전에 손상되었습니다</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 또는 false</translation>
    </message>
    <message>
        <source>unknown option %1; see loopscope --help</source>
        <translation>알 수 없는 옵션 %1. loopscope --help를 참조하십시오</translation>
    </message>
    <message>
        <source>vectorise a long loop whose iterations are independent, contiguous and take the same branches</source>
        <translation>반복이 서로 독립적이고 연속적이며 같은 분기를 타는 긴 루프를 벡터화하십시오</translation>
    </message>
    <message>
        <source>vectorise the loop and set the attribute loopscope.vector_maths, or compute the function less often</source>
        <translation>루프를 벡터화하고 loopscope.vector_maths 속성을 설정하거나, 함수 계산 횟수를 줄이십시오</translation>
    </message>
    <message>
        <source>waiting for the GPU</source>
        <translation>GPU 대기</translation>
    </message>
    <message>
        <source>warm_up cannot be negative</source>
        <translation>warm_up은 음수일 수 없습니다</translation>
    </message>
    <message>
        <source>weights of %1 do not fit %2 in %3 group(s)</source>
        <translation>%1 가중치가 그룹 %3개로 나뉜 %2와(과) 맞지 않습니다</translation>
    </message>
    <message>
        <source>weights of [%1] do not fit %2 channels in %3 groups</source>
        <translation>[%1] 가중치가 그룹 %3개로 나뉜 채널 %2개와 맞지 않습니다</translation>
    </message>
    <message>
        <source>with %1, a block needs %2 bytes of shared memory, and the limit is %3</source>
        <translation>%1을(를) 포함하면 블록 하나에 공유 메모리 %2바이트가 필요한데 한도는 %3입니다</translation>
    </message>
    <message>
        <source>with %1, a thread needs %2 bytes of local memory, and the limit is %3</source>
        <translation>%1을(를) 포함하면 스레드 하나에 로컬 메모리 %2바이트가 필요한데 한도는 %3입니다</translation>
    </message>
    <message>
        <source>with these factors the replay would last for decades</source>
        <translation>이 배율로는 리플레이가 수십 년 걸립니다</translation>
    </message>
    <message>
        <source>work in tiles whose lines are all used before they leave the cache, or store or pack %1 in the order in which it is used</source>
        <translation>캐시에서 밀려나기 전에 라인을 모두 쓰도록 타일 단위로 계산하거나, %1을(를) 사용 순서대로 저장 또는 패킹하십시오</translation>
    </message>
    <message>
        <source>work in tiles, so that each piece of %1 serves many iterations of %2 while it is in the cache or in registers</source>
        <translation>%1의 각 조각이 캐시나 레지스터에 있는 동안 %2의 여러 반복에 쓰이도록 타일 단위로 계산하십시오</translation>
    </message>
    <message>
        <source>work on a GPU</source>
        <translation>GPU에서의 작업</translation>
    </message>
    <message>
        <source>work on several independent chains at once, if the kernel has any</source>
        <translation>커널에 독립적인 의존 사슬이 여럿 있다면 동시에 처리하십시오</translation>
    </message>
    <message>
        <source>write %1 as nested loops, whose variables are those parts</source>
        <translation>%1을(를) 그 부분들을 변수로 하는 중첩 루프로 작성하십시오</translation>
    </message>
    <message>
        <source>write it as &apos;%1&apos;</source>
        <translation>&apos;%1&apos; 형식으로 쓰십시오</translation>
    </message>
    <message>
        <source>An iteration was measured at %1 cycles, and by LLVM&apos;s model it takes %2 without that chain</source>
        <translation>반복 한 번은 %1 사이클로 측정되었고, LLVM 모델 기준으로 그 체인이 없으면 %2 사이클입니다</translation>
    </message>
    <message>
        <source>An iteration was measured at %1 cycles, and by LLVM&apos;s model it takes %2 without them</source>
        <translation>반복 한 번은 %1 사이클로 측정되었고, LLVM 모델 기준으로 이들이 없으면 %2 사이클입니다</translation>
    </message>
    <message>
        <source>an iteration needs %1 cycles by LLVM&apos;s model, instead of the measured %2</source>
        <translation>반복 한 번에 측정된 %2 사이클 대신 LLVM 모델 기준으로 %1 사이클이 듭니다</translation>
    </message>
</context>
<context>
    <name>Table</name>
    <message>
        <source>&amp;Copy</source>
        <translation>복사(&amp;C)</translation>
    </message>
    <message>
        <source>Copy &amp;Table</source>
        <translation>표 복사(&amp;T)</translation>
    </message>
    <message>
        <source>Copy as &amp;Markdown</source>
        <translation>Markdown으로 복사(&amp;M)</translation>
    </message>
</context>
<context>
    <name>Timeline</name>
    <message>
        <source>Steps</source>
        <translation>스텝</translation>
    </message>
    <message>
        <source>Phases</source>
        <translation>단계</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <comment>steps of a rank</comment>
        <translation>%2의 %1</translation>
    </message>
    <message>
        <source>Busy for %1 of the time here</source>
        <translation>이 구간에서 시간의 %1 동안 사용 중</translation>
    </message>
    <message>
        <source>Busy for %1 of the time here, as the mean of %2 devices</source>
        <translation>이 구간에서 시간의 %1 동안 사용 중(장치 %2개의 평균)</translation>
    </message>
    <message>
        <source>Launched and not yet started: up to %L1</source>
        <translation>런치 후 아직 시작되지 않음: 최대 %L1개</translation>
    </message>
    <message>
        <source>The queue is not known, since the trace lacks launches</source>
        <translation>트레이스에 런치가 빠져 있어 큐 깊이를 알 수 없습니다</translation>
    </message>
    <message>
        <source>busy</source>
        <translation>사용 중</translation>
    </message>
    <message>
        <source>busy  ― queue, up to %L1</source>
        <translation>사용 중  ― 큐, 최대 %L1</translation>
    </message>
    <message>
        <source>%1 on the GPU</source>
        <translation>GPU의 %1</translation>
    </message>
    <message numerus="yes">
        <source>%n quiet track(s)</source>
        <translation>
            <numerusform>조용한 트랙 %n개</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Views</name>
    <message>
        <source>Frames</source>
        <translation>프레임</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>소스</translation>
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
        <translation>어셈블리</translation>
    </message>
    <message>
        <source>CUDA</source>
        <translation>CUDA</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>패스</translation>
    </message>
    <message>
        <source>Builder</source>
        <translation>빌더</translation>
    </message>
    <message>
        <source>Loops</source>
        <translation>루프</translation>
    </message>
    <message>
        <source>Backends</source>
        <translation>백엔드</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>프로파일</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>그래프</translation>
    </message>
    <message>
        <source>Icicle</source>
        <translation>아이시클</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>타임라인</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>루프라인</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>개요</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>요약</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Flame Graph</source>
        <translation>플레임 그래프</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>메모리</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>랭크</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>비교</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>베이스라인</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>표</translation>
    </message>
    <message>
        <source>Marks</source>
        <translation>마크</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>문제</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>인스펙터</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>텐서</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>정보</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>효율</translation>
    </message>
    <message>
        <source>What If</source>
        <translation>가정 분석</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>모듈</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>연산자</translation>
    </message>
    <message>
        <source>Loop Changes</source>
        <translation>루프 변화</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>스케줄</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>조언</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>레이어</translation>
    </message>
    <message>
        <source>Functions</source>
        <translation>함수</translation>
    </message>
    <message>
        <source>Stack Changes</source>
        <translation>스택 변화</translation>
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
        <translation>조언</translation>
    </message>
    <message>
        <source>There is no advice on this run.</source>
        <translation>이 실행에 대한 조언이 없습니다.</translation>
    </message>
    <message>
        <source>Select the loop</source>
        <translation>루프 선택</translation>
    </message>
    <message>
        <source>Try</source>
        <translation>시도</translation>
    </message>
    <message>
        <source>Why: %1</source>
        <translation>이유: %1</translation>
    </message>
    <message>
        <source>Remedy: %1</source>
        <translation>해결 방법: %1</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::AnalysisView</name>
    <message>
        <source>Working…</source>
        <translation>작업 중…</translation>
    </message>
    <message>
        <source>Press Run (F5) to time the program.</source>
        <translation>실행(F5)을 눌러 프로그램의 시간을 측정하십시오.</translation>
    </message>
    <message>
        <source>Open a trace or a saved run.</source>
        <translation>트레이스나 저장된 실행을 여십시오.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::BackendView</name>
    <message>
        <source>Backends</source>
        <translation>백엔드</translation>
    </message>
    <message>
        <source>Compare Backends (F6) times each kernel as generated code, on oneDNN and on ruy.</source>
        <translation>백엔드 비교(F6)는 각 커널의 시간을 생성된 코드, oneDNN, ruy에서 각각 측정합니다.</translation>
    </message>
    <message>
        <source>The next best is within the noise</source>
        <translation>2위와의 차이가 노이즈 이내입니다</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Breadcrumbs</name>
    <message>
        <source>Path to the selection</source>
        <translation>선택 항목의 경로</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::CaptionBar</name>
    <message>
        <source>Working…</source>
        <translation>작업 중…</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>다음</translation>
    </message>
    <message>
        <source>End Tour</source>
        <translation>둘러보기 종료</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::CompareView</name>
    <message>
        <source>Compare</source>
        <translation>비교</translation>
    </message>
    <message>
        <source>Copy as Markdown</source>
        <translation>Markdown으로 복사</translation>
    </message>
    <message>
        <source>Typical Calls</source>
        <translation>일반적인 호출</translation>
    </message>
    <message>
        <source>Worst Calls</source>
        <translation>가장 느린 호출</translation>
    </message>
    <message>
        <source>Choose File &gt; Compare With to set this against an earlier trace or run.
Or pin this as the baseline (B), and open or run another.</source>
        <translation>이전 트레이스나 실행과 비교하려면 [파일 &gt; 다른 파일과 비교]를 선택하십시오.
또는 현재 항목을 베이스라인으로 고정(B)한 뒤 다른 파일을 열거나 실행하십시오.</translation>
    </message>
    <message>
        <source>Against %1. %2</source>
        <translation>비교 대상: %1. %2</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>이전</translation>
    </message>
    <message>
        <source>After</source>
        <translation>이후</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ComparisonModel</name>
    <message>
        <source>the pinned run</source>
        <translation>고정된 실행</translation>
    </message>
    <message>
        <source>it has no times to compare with</source>
        <translation>비교할 시간 정보가 없습니다</translation>
    </message>
    <message>
        <source>opening %1</source>
        <translation>%1 여는 중</translation>
    </message>
    <message>
        <source>the run before</source>
        <translation>직전 실행</translation>
    </message>
    <message>
        <source>stacks and memory snapshots compare only with their own kind</source>
        <translation>스택과 메모리 스냅숏은 같은 종류끼리만 비교할 수 있습니다</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::CudaView</name>
    <message>
        <source>Architecture</source>
        <translation>아키텍처</translation>
    </message>
    <message>
        <source>sm_80 is the A100, sm_89 the L4, sm_90 the H100, and sm_100 the B200</source>
        <translation>sm_80은 A100, sm_89는 L4, sm_90은 H100, sm_100은 B200입니다</translation>
    </message>
    <message>
        <source>Compile each kernel for this architecture, with no GPU (F7)</source>
        <translation>GPU 없이 각 커널을 이 아키텍처용으로 컴파일(F7)</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>런치</translation>
    </message>
    <message>
        <source>CUDA C</source>
        <translation>CUDA C</translation>
    </message>
    <message>
        <source>Compile (F7) to see each kernel as CUDA C. No GPU is needed.</source>
        <translation>컴파일(F7)하면 각 커널을 CUDA C로 볼 수 있습니다. GPU는 필요 없습니다.</translation>
    </message>
    <message>
        <source>PTX</source>
        <translation>PTX</translation>
    </message>
    <message>
        <source>Its PTX appears here.</source>
        <translation>커널의 PTX가 여기에 표시됩니다.</translation>
    </message>
    <message>
        <source>Compile</source>
        <translation>컴파일</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Document</name>
    <message>
        <source>opening %1</source>
        <translation>%1 여는 중</translation>
    </message>
    <message>
        <source>Marks and pins cannot be read, and new ones will not be kept: %1</source>
        <translation>마크와 고정 항목을 읽을 수 없으며, 새 항목도 저장되지 않습니다: %1</translation>
    </message>
    <message>
        <source>saving %1</source>
        <translation>%1 저장 중</translation>
    </message>
    <message>
        <source>exporting %1</source>
        <translation>%1 내보내는 중</translation>
    </message>
    <message>
        <source>moving %1</source>
        <translation>%1 시간 이동 중</translation>
    </message>
    <message>
        <source>Marks and pins cannot be kept: %1</source>
        <translation>마크와 고정 항목을 저장할 수 없습니다: %1</translation>
    </message>
    <message>
        <source>finding steps</source>
        <translation>스텝 찾는 중</translation>
    </message>
    <message>
        <source>recording</source>
        <translation>기록</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::DurationsView</name>
    <message>
        <source>Durations</source>
        <translation>소요 시간</translation>
    </message>
    <message>
        <source>Choose a row to see how long its calls take.</source>
        <translation>행을 선택하면 각 호출의 소요 시간을 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>The file has only this row&apos;s total.</source>
        <translation>파일에는 이 행의 합계만 있습니다.</translation>
    </message>
    <message>
        <source>Click a bar to set its slowest call beside a median one.</source>
        <translation>막대를 클릭하면 그 막대의 가장 느린 호출을 중앙값 호출과 비교합니다.</translation>
    </message>
    <message>
        <source>Self time in</source>
        <translation>항목별 자체 시간</translation>
    </message>
    <message>
        <source>This call</source>
        <translation>이 호출</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>중앙값</translation>
    </message>
    <message>
        <source>Excess</source>
        <translation>초과분</translation>
    </message>
    <message>
        <source>The whole call</source>
        <translation>호출 전체</translation>
    </message>
    <message>
        <source>The median call</source>
        <translation>중앙값 호출</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::EfficiencyView</name>
    <message>
        <source>Efficiency</source>
        <translation>효율</translation>
    </message>
    <message>
        <source>Your own peak in TFLOP/s</source>
        <translation>직접 지정하는 최대 성능(TFLOP/s)</translation>
    </message>
    <message>
        <source>TFLOP/s</source>
        <translation>TFLOP/s</translation>
    </message>
    <message>
        <source>Your own peak in GB/s</source>
        <translation>직접 지정하는 최대 대역폭(GB/s)</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>Add the Capture…</source>
        <translation>캡처 추가…</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>연산자</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>루프라인</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>분류</translation>
    </message>
    <message>
        <source>Without an Operator</source>
        <translation>연산자 없음</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>집합 통신</translation>
    </message>
    <message>
        <source>Batches</source>
        <translation>배치</translation>
    </message>
    <message>
        <source>Your peaks:</source>
        <translation>최대 성능 지정:</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ErrorBanner</name>
    <message>
        <source>Dismiss</source>
        <translation>닫기</translation>
    </message>
    <message>
        <source>%1 more are listed under Problems.</source>
        <translation>나머지 %1개는 [문제] 뷰에 있습니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FactsView</name>
    <message>
        <source>Facts</source>
        <translation>정보</translation>
    </message>
    <message>
        <source>What a trace says of itself appears here, or the wall time and method of a run.</source>
        <translation>트레이스의 메타데이터 또는 실행의 경과 시간과 측정 방식이 여기에 표시됩니다.</translation>
    </message>
    <message>
        <source>The file&apos;s metadata</source>
        <translation>파일의 메타데이터</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FlameChart</name>
    <message>
        <source>Flame graph</source>
        <translation>플레임 그래프</translation>
    </message>
    <message>
        <source>All</source>
        <translation>전체</translation>
    </message>
    <message>
        <source>%1 (%2), self %3</source>
        <translation>%1(%2), 자체 %3</translation>
    </message>
    <message>
        <source>%1; before %2 (%3)</source>
        <translation>%1; 이전 %2(%3)</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FlameView</name>
    <message>
        <source>Flame graph</source>
        <translation>플레임 그래프</translation>
    </message>
    <message>
        <source>Whose time</source>
        <translation>시간 종류</translation>
    </message>
    <message>
        <source>GPU time</source>
        <translation>GPU 시간</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>호스트 시간</translation>
    </message>
    <message>
        <source>Bottom-up</source>
        <translation>상향식</translation>
    </message>
    <message>
        <source>Against the baseline</source>
        <translation>베이스라인 대비</translation>
    </message>
    <message>
        <source>Search the flame graph</source>
        <translation>플레임 그래프 검색</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>검색</translation>
    </message>
    <message>
        <source>There is no timeline to divide. The summary has the totals.</source>
        <translation>분석할 타임라인이 없습니다. 합계는 요약에서 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>An average step</source>
        <translation>평균 스텝</translation>
    </message>
    <message>
        <source>The recording</source>
        <translation>기록 전체</translation>
    </message>
    <message>
        <source>The tracks that are shown</source>
        <translation>표시된 트랙</translation>
    </message>
    <message>
        <source>The selected range</source>
        <translation>선택한 범위</translation>
    </message>
    <message>
        <source>%1. A click lights the calls, and a double click zooms.</source>
        <translation>%1 기준입니다. 클릭하면 호출이 강조되고, 더블 클릭하면 확대됩니다.</translation>
    </message>
    <message>
        <source>Found: %1 (%2)</source>
        <translation>검색 결과: %1(%2)</translation>
    </message>
    <message>
        <source>Backward under its module</source>
        <translation>역전파를 모듈 아래에</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>샘플</translation>
    </message>
    <message>
        <source>Divides the sampled time, and not that of the trace&apos;s slices.</source>
        <translation>트레이스 슬라이스의 시간 대신 샘플링한 시간을 나눕니다.</translation>
    </message>
    <message>
        <source>There are no samples here.</source>
        <translation>여기에는 샘플이 없습니다.</translation>
    </message>
    <message>
        <source>Orange has grown, and blue has shrunk.</source>
        <translation>주황색은 늘어난 것, 파란색은 줄어든 것입니다.</translation>
    </message>
    <message>
        <source>The memory of each device at its peak.</source>
        <translation>각 장치가 최고점일 때의 메모리입니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FrameModel</name>
    <message numerus="yes">
        <source>%1 a call, over %n call(s)</source>
        <translation>
            <numerusform>호출당 %1, 호출 %n회</numerusform>
        </translation>
    </message>
    <message>
        <source>Frame</source>
        <translation>프레임</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>줄</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>시간</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>비율</translation>
    </message>
    <message>
        <source>Median time in one step. A kernel has the time of all its calls.</source>
        <translation>한 스텝의 중앙값 시간. 커널에는 모든 호출의 시간이 들어갑니다.</translation>
    </message>
    <message>
        <source>Share of the wall time of a median step</source>
        <translation>중앙값 스텝의 실제 경과 시간에서 차지하는 비율</translation>
    </message>
    <message>
        <source>Processor time on all threads, with all that it calls</source>
        <translation>호출한 모든 것을 포함한, 모든 스레드의 프로세서 시간</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FrameTreeView</name>
    <message>
        <source>Filter frames</source>
        <translation>프레임 필터</translation>
    </message>
    <message>
        <source>Frame tree</source>
        <translation>프레임 트리</translation>
    </message>
    <message>
        <source>Modules, functions, loops and calls appear here.</source>
        <translation>모듈, 함수, 루프, 호출이 여기에 표시됩니다.</translation>
    </message>
    <message>
        <source>No frame matches the filter.</source>
        <translation>필터와 일치하는 프레임이 없습니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FunctionsView</name>
    <message>
        <source>Functions</source>
        <translation>함수</translation>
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
        <translation>선택한 스텝의 크리티컬 패스를 타임라인에 표시(P)</translation>
    </message>
    <message>
        <source>No GPU is at work in the selected range, or on the tracks that are shown.</source>
        <translation>선택한 범위나 표시된 트랙에 작업 중인 GPU가 없습니다.</translation>
    </message>
    <message>
        <source>Longest gaps</source>
        <translation>가장 긴 갭</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::GraphView</name>
    <message>
        <source>Graph</source>
        <translation>그래프</translation>
    </message>
    <message>
        <source>Laying out the graph…</source>
        <translation>그래프 배치 중…</translation>
    </message>
    <message>
        <source>Open a model, or a script with an R.function, to see its dataflow.</source>
        <translation>모델이나 R.function이 있는 스크립트를 열면 데이터 흐름을 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>The graph cannot be laid out: %1.</source>
        <translation>그래프를 배치할 수 없습니다: %1.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::HeatMapPicture</name>
    <message>
        <source>Heat map</source>
        <translation>히트맵</translation>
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
        <translation>소요 시간 히스토그램</translation>
    </message>
    <message numerus="yes">
        <source>%Ln call(s) from %1 to %2</source>
        <translation>
            <numerusform>%1 ~ %2 구간의 호출 %Ln회</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln call(s)</source>
        <translation>
            <numerusform>호출 %Ln회</numerusform>
        </translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::HistogramPicture</name>
    <message>
        <source>Histogram</source>
        <translation>히스토그램</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::IcicleChart</name>
    <message>
        <source>Icicle chart</source>
        <translation>아이시클 차트</translation>
    </message>
    <message>
        <source>%1  %2</source>
        <translation>%1  %2</translation>
    </message>
    <message>
        <source>A program&apos;s frames appear here, each as wide as its time.</source>
        <translation>프로그램의 프레임이 시간에 비례한 너비로 여기에 표시됩니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::IcicleView</name>
    <message>
        <source>Search frames</source>
        <translation>프레임 검색</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ImportedTableView</name>
    <message>
        <source>Table</source>
        <translation>표</translation>
    </message>
    <message>
        <source>A report without start times, such as TVM&apos;s, appears here.</source>
        <translation>TVM 보고서처럼 시작 시각이 없는 보고서가 여기에 표시됩니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::InspectorView</name>
    <message>
        <source>Inspector</source>
        <translation>인스펙터</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>필드</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>값</translation>
    </message>
    <message>
        <source>Select a slice, a frame or a line to see its details.</source>
        <translation>슬라이스, 프레임 또는 줄을 선택하면 세부 정보를 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>범위</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>길이</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>시작</translation>
    </message>
    <message>
        <source>%L1 ns</source>
        <translation>%L1 ns</translation>
    </message>
    <message>
        <source>End</source>
        <translation>끝</translation>
    </message>
    <message>
        <source>Tracks</source>
        <translation>트랙</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%2개 중 %1개</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>카운터</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 ~ %2</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>소요 시간</translation>
    </message>
    <message>
        <source>never ends</source>
        <translation>종료되지 않음</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>알 수 없음</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>자체 시간</translation>
    </message>
    <message>
        <source>Timestamp</source>
        <translation>타임스탬프</translation>
    </message>
    <message>
        <source>%1 ns</source>
        <translation>%1 ns</translation>
    </message>
    <message>
        <source>Launch delay</source>
        <translation>런치 지연</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>카테고리</translation>
    </message>
    <message>
        <source>Track</source>
        <translation>트랙</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>인수</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>링크</translation>
    </message>
    <message>
        <source>Parent</source>
        <translation>부모</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>런치</translation>
    </message>
    <message>
        <source>Python frame</source>
        <translation>Python 프레임</translation>
    </message>
    <message>
        <source>Flow from</source>
        <translation>들어오는 플로</translation>
    </message>
    <message>
        <source>Flow to</source>
        <translation>나가는 플로</translation>
    </message>
    <message>
        <source>On the GPU</source>
        <translation>GPU 작업</translation>
    </message>
    <message>
        <source>and %L1 more</source>
        <translation>외 %L1개</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>유형</translation>
    </message>
    <message>
        <source>Blocks a run</source>
        <translation>실행 불가</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>비율</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>변화</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>샘플</translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation>%L2개 중 %L1개</translation>
    </message>
    <message>
        <source>Compiled</source>
        <translation>컴파일 결과</translation>
    </message>
    <message>
        <source>Thread time</source>
        <translation>스레드 시간</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>반복 횟수</translation>
    </message>
    <message>
        <source>One iteration</source>
        <translation>회당 시간</translation>
    </message>
    <message>
        <source>Vectors</source>
        <translation>벡터</translation>
    </message>
    <message>
        <source>Estimated work</source>
        <translation>추정 연산량</translation>
    </message>
    <message>
        <source>Estimated rate</source>
        <translation>추정 성능</translation>
    </message>
    <message>
        <source>Loads and stores</source>
        <translation>로드 및 스토어</translation>
    </message>
    <message>
        <source>Nsight Compute</source>
        <translation>Nsight Compute</translation>
    </message>
    <message>
        <source>The highlighted slices</source>
        <translation>강조된 슬라이스</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>슬라이스</translation>
    </message>
    <message>
        <source>%L1, with %2 in all</source>
        <translation>%L1개, 합계 %2</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>평균</translation>
    </message>
    <message>
        <source>Shortest</source>
        <translation>최단</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>최장</translation>
    </message>
    <message>
        <source>The longest of them</source>
        <translation>그중 가장 긴 것</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>이름</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>Shape</translation>
    </message>
    <message>
        <source>Raw fields</source>
        <translation>원시 필드</translation>
    </message>
    <message>
        <source>Fields of the frame</source>
        <translation>프레임의 필드</translation>
    </message>
    <message>
        <source>Sampled time</source>
        <translation>샘플링된 시간</translation>
    </message>
    <message>
        <source>Time in a step</source>
        <translation>스텝당 시간</translation>
    </message>
    <message>
        <source>One call: %1</source>
        <translation>호출 하나: %1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message numerus="yes">
        <source>%1 in %Ln slice(s), launched from this thread</source>
        <translation>
            <numerusform>이 스레드에서 런치한 슬라이스 %Ln개, %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::LayerView</name>
    <message>
        <source>Layers</source>
        <translation>레이어</translation>
    </message>
    <message>
        <source>Run a model to see the time of each layer.</source>
        <translation>모델을 실행하면 레이어별 시간을 볼 수 있습니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ListingCode</name>
    <message>
        <source>From line %1</source>
        <translation>소스 %1번째 줄에서 생성됨</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ListingView</name>
    <message>
        <source>Pass</source>
        <translation>패스</translation>
    </message>
    <message>
        <source>Next change</source>
        <translation>다음 변경</translation>
    </message>
    <message>
        <source>Previous change</source>
        <translation>이전 변경</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>%1 cannot be compiled: %2</source>
        <translation>%1 커널을 컴파일할 수 없습니다: %2</translation>
    </message>
    <message>
        <source>The backend %1 makes no such code.</source>
        <translation>%1 백엔드는 이 종류의 코드를 생성하지 않습니다.</translation>
    </message>
    <message>
        <source>Run the program (F5) to see what its kernels become.</source>
        <translation>프로그램을 실행(F5)하면 커널이 어떻게 변환되는지 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>Diff</source>
        <translation>Diff</translation>
    </message>
    <message>
        <source>Show what changed since %1</source>
        <translation>%1 이후 바뀐 내용 보기</translation>
    </message>
    <message>
        <source>The recording holds the code
of its hottest functions only.</source>
        <translation>기록에는 가장 뜨거운
함수의 코드만 들어 있습니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::LoopChangesView</name>
    <message>
        <source>Loop Changes</source>
        <translation>루프 변화</translation>
    </message>
    <message>
        <source>Record a program again to see what has changed.</source>
        <translation>무엇이 바뀌었는지 보려면 프로그램을 다시 기록하세요.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::LoopMenu</name>
    <message>
        <source>&amp;Other Steps…</source>
        <translation>다른 단계(&amp;O)…</translation>
    </message>
    <message>
        <source>Checking which steps are legal…</source>
        <translation>적법한 단계를 확인하는 중…</translation>
    </message>
    <message>
        <source>Try Steps</source>
        <translation>단계 시도</translation>
    </message>
    <message>
        <source>&amp;Steps, such as: split j 16; reorder j_0 k j_1; vectorize j_1</source>
        <translation>단계(&amp;S), 예: split j 16; reorder j_0 k j_1; vectorize j_1</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::LoopModel</name>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>opaque: %1</source>
        <translation>블랙박스: %1</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>루프</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>줄</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>합계</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>자체</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>비율</translation>
    </message>
    <message>
        <source>95%</source>
        <translation>95%</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>변화</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>반복 횟수</translation>
    </message>
    <message>
        <source>Iteration</source>
        <translation>회당 시간</translation>
    </message>
    <message>
        <source>Vectors</source>
        <translation>벡터</translation>
    </message>
    <message>
        <source>Est. rate</source>
        <translation>추정 성능</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>비고</translation>
    </message>
    <message>
        <source>Click to nest the loops as in the text</source>
        <translation>클릭하면 소스와 같은 중첩 구조로 루프를 표시합니다</translation>
    </message>
    <message>
        <source>In the source</source>
        <translation>소스의 줄 번호</translation>
    </message>
    <message>
        <source>The total, less the loops inside</source>
        <translation>합계에서 내부 루프를 뺀 시간</translation>
    </message>
    <message>
        <source>The confidence interval of the share, in points</source>
        <translation>비율의 신뢰 구간(퍼센트포인트)</translation>
    </message>
    <message>
        <source>Against the baseline; ≈ is within the noise</source>
        <translation>베이스라인 대비 변화. ≈ 표시는 노이즈 이내</translation>
    </message>
    <message>
        <source>Iterations each time that the loop starts</source>
        <translation>루프에 진입할 때마다 반복하는 횟수</translation>
    </message>
    <message>
        <source>One thread&apos;s time for one iteration</source>
        <translation>스레드 하나가 반복 1회에 쓰는 시간</translation>
    </message>
    <message>
        <source>The width at which most of its time ran</source>
        <translation>가장 오랜 시간 실행된 벡터 폭</translation>
    </message>
    <message>
        <source>Operations as written, over the total time</source>
        <translation>소스에 작성된 연산 수를 총 시간으로 나눈 값</translation>
    </message>
    <message>
        <source>Wall time in a median step, or in the selected range</source>
        <translation>중앙값 스텝 또는 선택한 범위의 실제 경과 시간</translation>
    </message>
    <message>
        <source>Of the wall time of a step, or of what was measured in the range</source>
        <translation>스텝의 실제 경과 시간 또는 범위에서 측정한 시간에 대한 비율</translation>
    </message>
    <message>
        <source>Processor time on all threads, with all that it calls</source>
        <translation>호출한 모든 것을 포함한, 모든 스레드의 프로세서 시간</translation>
    </message>
    <message>
        <source>Of all the samples, or of those of the range or the operator</source>
        <translation>전체 샘플 또는 범위나 연산자의 샘플에 대한 비율</translation>
    </message>
    <message>
        <source>Cycles</source>
        <translation>사이클</translation>
    </message>
    <message>
        <source>Of one iteration of a hot loop: as measured, and LLVM MCA&apos;s lower bound</source>
        <translation>핫 루프의 반복 한 번: 측정값과 LLVM MCA의 하한</translation>
    </message>
    <message>
        <source>Its advice, what the compiler made of it, and its time summed over threads</source>
        <translation>조언, 컴파일러의 처리 결과, 스레드별 시간의 합</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::LoopView</name>
    <message>
        <source>Loops</source>
        <translation>루프</translation>
    </message>
    <message>
        <source>Run the program (F5) to see the time of each loop.</source>
        <translation>프로그램을 실행(F5)하면 각 루프의 시간을 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>Against the pinned run</source>
        <translation>고정된 실행 대비</translation>
    </message>
    <message>
        <source>Against the run before</source>
        <translation>직전 실행 대비</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>%1 changed: %2</source>
        <translation>%1 변경됨: %2</translation>
    </message>
    <message>
        <source>A baseline is pinned, and the next run will be compared with it</source>
        <translation>베이스라인이 고정되어 있으며, 다음 실행을 이와 비교합니다</translation>
    </message>
    <message>
        <source>These times are of the whole run, which was saved without the times of its samples</source>
        <translation>이 실행은 샘플 시각 없이 저장되어, 이 시간은 전체 실행의 것입니다</translation>
    </message>
    <message>
        <source>Select a range that has steps or sampled runs.</source>
        <translation>스텝이나 샘플링한 실행이 있는 범위를 선택하세요.</translation>
    </message>
    <message>
        <source>There are no samples here.</source>
        <translation>여기에는 샘플이 없습니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::MainWindow</name>
    <message>
        <source>Nothing to do: %1.</source>
        <translation>수행할 작업이 없습니다: %1.</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>진행률</translation>
    </message>
    <message>
        <source>Working: %1</source>
        <translation>진행 상황: %1</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>취소되었습니다.</translation>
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
        <translation>표시된 이후 파일이 변경되었습니다. F5 키로 실행하거나 Ctrl+R 키로 다시 불러올 수 있습니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::MarksView</name>
    <message>
        <source>Marks</source>
        <translation>마크</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>시작</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>길이</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>메모</translation>
    </message>
    <message>
        <source>Select a slice or a range, and press Shift+M to mark it or N to add a note.
They come back with this trace, whose file is not changed.</source>
        <translation>슬라이스나 범위를 선택한 뒤 Shift+M 키로 마크하거나 N 키로 메모를 추가하십시오.
이 트레이스를 다시 열면 복원되며, 트레이스 파일은 변경되지 않습니다.</translation>
    </message>
    <message>
        <source>&amp;Edit Note</source>
        <translation>메모 편집(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Remove Mark</source>
        <translation>마크 제거(&amp;R)</translation>
    </message>
    <message>
        <source>(not kept)</source>
        <translation>(저장 안 됨)</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::MemoryChart</name>
    <message>
        <source>Memory over time</source>
        <translation>시간에 따른 메모리</translation>
    </message>
    <message>
        <source>The pale part is reserved</source>
        <translation>옅은 부분은 예약된 메모리</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::MemoryView</name>
    <message>
        <source>Memory</source>
        <translation>메모리</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>디바이스</translation>
    </message>
    <message>
        <source>The selected range has no memory events.</source>
        <translation>선택한 범위에 메모리 이벤트가 없습니다.</translation>
    </message>
    <message>
        <source>Out of Memory</source>
        <translation>메모리 부족</translation>
    </message>
    <message>
        <source>Peak</source>
        <translation>최고점</translation>
    </message>
    <message>
        <source>End</source>
        <translation>끝</translation>
    </message>
    <message>
        <source>The snapshot has no memory on any device.</source>
        <translation>스냅숏에 어느 장치의 메모리도 없습니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Menus</name>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>파일(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>열기(&amp;O)…</translation>
    </message>
    <message>
        <source>A trace, a saved run, TVMScript or ONNX</source>
        <translation>트레이스, 저장된 실행, TVMScript 또는 ONNX</translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation>폴더 열기(&amp;F)…</translation>
    </message>
    <message>
        <source>The traces of all ranks, or TVM&apos;s dumps</source>
        <translation>모든 랭크의 트레이스 또는 TVM 덤프</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>최근 파일 열기(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Examples</source>
        <translation>예제(&amp;E)</translation>
    </message>
    <message>
        <source>Lay a Profile over the &amp;Model…</source>
        <translation>모델에 프로파일 겹쳐 보기(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Compare With…</source>
        <translation>다른 파일과 비교(&amp;C)…</translation>
    </message>
    <message>
        <source>Re&amp;load</source>
        <translation>다시 불러오기(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Save Run…</source>
        <translation>실행 저장(&amp;S)…</translation>
    </message>
    <message>
        <source>E&amp;xport…</source>
        <translation>내보내기(&amp;X)…</translation>
    </message>
    <message>
        <source>Save Timeline as &amp;Picture…</source>
        <translation>타임라인을 이미지로 저장(&amp;P)…</translation>
    </message>
    <message>
        <source>Close &amp;Window</source>
        <translation>창 닫기(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>끝내기(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Convolutional Network</source>
        <translation>컨볼루션 네트워크(&amp;C)</translation>
    </message>
    <message>
        <source>A graph function and its kernels</source>
        <translation>그래프 함수 하나와 그 커널</translation>
    </message>
    <message>
        <source>Tiled &amp;Matrix Multiplication</source>
        <translation>타일링한 행렬 곱(&amp;M)</translation>
    </message>
    <message>
        <source>One scheduled kernel</source>
        <translation>스케줄을 적용한 커널 하나</translation>
    </message>
    <message>
        <source>&amp;One Multiplication, Three Ways</source>
        <translation>같은 곱셈, 세 가지 방식(&amp;O)</translation>
    </message>
    <message>
        <source>Naive, reordered and tiled</source>
        <translation>단순 구현, 루프 순서 변경, 타일링</translation>
    </message>
    <message>
        <source>&amp;Keyword Spotter (ONNX)</source>
        <translation>키워드 검출기(ONNX)(&amp;K)</translation>
    </message>
    <message>
        <source>A small model for speech</source>
        <translation>소형 음성 모델</translation>
    </message>
    <message>
        <source>The Same, with a &amp;Profile</source>
        <translation>같은 모델, 프로파일 포함(&amp;P)</translation>
    </message>
    <message>
        <source>As ONNX Runtime measured it</source>
        <translation>ONNX Runtime으로 측정한 결과</translation>
    </message>
    <message>
        <source>No recent files</source>
        <translation>최근 파일 없음</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>실행(&amp;R)</translation>
    </message>
    <message>
        <source>Run &amp;Settings…</source>
        <translation>실행 설정(&amp;S)…</translation>
    </message>
    <message>
        <source>C&amp;ompare Backends</source>
        <translation>백엔드 비교(&amp;O)</translation>
    </message>
    <message>
        <source>Compile for a &amp;GPU</source>
        <translation>GPU용으로 컴파일(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Cancel</source>
        <translation>취소(&amp;C)</translation>
    </message>
    <message>
        <source>Run Again on &amp;Every Save</source>
        <translation>저장할 때마다 다시 실행(&amp;E)</translation>
    </message>
    <message>
        <source>Pin &amp;Baseline</source>
        <translation>베이스라인 고정(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Unpin Baseline</source>
        <translation>베이스라인 고정 해제(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Select</source>
        <translation>선택(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Search</source>
        <translation>검색(&amp;S)</translation>
    </message>
    <message>
        <source>Next &amp;Match</source>
        <translation>다음 검색 결과(&amp;M)</translation>
    </message>
    <message>
        <source>Previous M&amp;atch</source>
        <translation>이전 검색 결과(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Hottest Loop</source>
        <translation>가장 오래 걸린 루프(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Previous Slice</source>
        <translation>이전 슬라이스(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Next Slice</source>
        <translation>다음 슬라이스(&amp;N)</translation>
    </message>
    <message>
        <source>Paren&amp;t</source>
        <translation>부모(&amp;T)</translation>
    </message>
    <message>
        <source>Follow Flow &amp;Back</source>
        <translation>플로 거슬러 가기(&amp;B)</translation>
    </message>
    <message>
        <source>Follow Flow &amp;Forward</source>
        <translation>플로 따라가기(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Operator of Kernel</source>
        <translation>커널의 연산자(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Range of Slice</source>
        <translation>슬라이스의 범위(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Clear Selection</source>
        <translation>선택 해제(&amp;C)</translation>
    </message>
    <message>
        <source>Mar&amp;k for Now</source>
        <translation>임시 마크(&amp;K)</translation>
    </message>
    <message>
        <source>Mark and K&amp;eep</source>
        <translation>마크 후 저장(&amp;E)</translation>
    </message>
    <message>
        <source>A&amp;dd Note…</source>
        <translation>메모 추가(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Timeline</source>
        <translation>타임라인(&amp;T)</translation>
    </message>
    <message>
        <source>Show &amp;All</source>
        <translation>전체 보기(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Median Step</source>
        <translation>중앙값 스텝(&amp;M)</translation>
    </message>
    <message>
        <source>Focus &amp;Selection</source>
        <translation>선택 항목으로 이동(&amp;S)</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>확대(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>축소(&amp;O)</translation>
    </message>
    <message>
        <source>Pan &amp;Left</source>
        <translation>왼쪽으로 이동(&amp;L)</translation>
    </message>
    <message>
        <source>Pan &amp;Right</source>
        <translation>오른쪽으로 이동(&amp;R)</translation>
    </message>
    <message>
        <source>Find &amp;Track…</source>
        <translation>트랙 찾기(&amp;T)…</translation>
    </message>
    <message>
        <source>&amp;Pin Track of Slice</source>
        <translation>슬라이스의 트랙 고정(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Fold All</source>
        <translation>모두 접기(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Unfold All</source>
        <translation>모두 펼치기(&amp;U)</translation>
    </message>
    <message>
        <source>R&amp;eset Tracks</source>
        <translation>트랙 초기화(&amp;E)</translation>
    </message>
    <message>
        <source>S&amp;hift a File in Time…</source>
        <translation>파일 시간 이동(&amp;H)…</translation>
    </message>
    <message>
        <source>Show All Flo&amp;ws</source>
        <translation>모든 플로 표시(&amp;W)</translation>
    </message>
    <message>
        <source>Wheel &amp;Zooms Without Ctrl</source>
        <translation>Ctrl 없이 휠로 확대/축소(&amp;Z)</translation>
    </message>
    <message>
        <source>&amp;Analyse</source>
        <translation>분석(&amp;A)</translation>
    </message>
    <message>
        <source>Choose &amp;Steps…</source>
        <translation>스텝 지정(&amp;S)…</translation>
    </message>
    <message>
        <source>Longest &amp;Gap on a GPU</source>
        <translation>GPU의 가장 긴 갭(&amp;G)</translation>
    </message>
    <message>
        <source>Critical &amp;Path of the Step</source>
        <translation>스텝의 크리티컬 패스(&amp;P)</translation>
    </message>
    <message>
        <source>Un&amp;pin</source>
        <translation>고정 해제(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Pin to Top</source>
        <translation>맨 위에 고정(&amp;P)</translation>
    </message>
    <message>
        <source>Un&amp;fold</source>
        <translation>펼치기(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Fold</source>
        <translation>접기(&amp;F)</translation>
    </message>
    <message>
        <source>Move &amp;Up</source>
        <translation>위로 이동(&amp;U)</translation>
    </message>
    <message>
        <source>Move &amp;Down</source>
        <translation>아래로 이동(&amp;D)</translation>
    </message>
    <message>
        <source>S&amp;hift This File in Time…</source>
        <translation>이 파일의 시간 이동(&amp;H)…</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>보기(&amp;V)</translation>
    </message>
    <message>
        <source>Command &amp;Palette…</source>
        <translation>명령 팔레트(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Filter Frames</source>
        <translation>프레임 필터(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Views</source>
        <translation>뷰(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Code Side by Side</source>
        <translation>코드 나란히 보기(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Timeline Alone, or with Details</source>
        <translation>타임라인만 보기/세부 정보와 함께 보기(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>레이아웃 초기화(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;System Theme</source>
        <translation>시스템 테마(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Light Theme</source>
        <translation>밝은 테마(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark Theme</source>
        <translation>어두운 테마(&amp;D)</translation>
    </message>
    <message>
        <source>L&amp;anguage</source>
        <translation>언어(&amp;A)</translation>
    </message>
    <message>
        <source>The language changes when Loopscope next starts.</source>
        <translation>언어는 Loopscope를 다음에 시작할 때 변경됩니다.</translation>
    </message>
    <message>
        <source>&amp;System Language</source>
        <translation>시스템 언어(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>도움말(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Tour</source>
        <translation>둘러보기(&amp;T)</translation>
    </message>
    <message>
        <source>Profile a &amp;Network</source>
        <translation>네트워크 프로파일링(&amp;N)</translation>
    </message>
    <message>
        <source>From a slice to its hottest loop</source>
        <translation>슬라이스에서 가장 오래 걸린 루프까지</translation>
    </message>
    <message>
        <source>Tune a &amp;Matmul</source>
        <translation>행렬 곱 튜닝(&amp;M)</translation>
    </message>
    <message>
        <source>Choose a &amp;Backend</source>
        <translation>백엔드 선택(&amp;B)</translation>
    </message>
    <message>
        <source>Which one wins each operator</source>
        <translation>연산자별로 가장 빠른 백엔드</translation>
    </message>
    <message>
        <source>Explain a &amp;Change</source>
        <translation>변화 원인 분석(&amp;C)</translation>
    </message>
    <message>
        <source>What differs between two runs</source>
        <translation>두 실행 간의 차이</translation>
    </message>
    <message>
        <source>Explain a &amp;Spike</source>
        <translation>스파이크 원인 분석(&amp;S)</translation>
    </message>
    <message>
        <source>Find the slow call in a trace</source>
        <translation>트레이스에서 느린 호출 찾기</translation>
    </message>
    <message>
        <source>&amp;Keys and Mouse</source>
        <translation>키보드 및 마우스(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;About Loopscope</source>
        <translation>Loopscope 정보(&amp;A)</translation>
    </message>
    <message>
        <source>Select a range</source>
        <translation>범위 선택</translation>
    </message>
    <message>
        <source>Drag</source>
        <translation>드래그</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>화면 이동</translation>
    </message>
    <message>
        <source>Shift+drag, middle drag, Shift+wheel</source>
        <translation>Shift+드래그, 가운데 버튼 드래그, Shift+휠</translation>
    </message>
    <message>
        <source>Zoom at the pointer</source>
        <translation>포인터 위치에서 확대/축소</translation>
    </message>
    <message>
        <source>Wheel</source>
        <translation>휠</translation>
    </message>
    <message>
        <source>Ctrl+wheel</source>
        <translation>Ctrl+휠</translation>
    </message>
    <message>
        <source>Fit a slice</source>
        <translation>슬라이스를 화면에 맞춤</translation>
    </message>
    <message>
        <source>Double click, middle click</source>
        <translation>더블 클릭, 가운데 버튼 클릭</translation>
    </message>
    <message>
        <source>Light all slices of a name</source>
        <translation>이름이 같은 슬라이스 모두 강조</translation>
    </message>
    <message>
        <source>Ctrl+click</source>
        <translation>Ctrl+클릭</translation>
    </message>
    <message>
        <source>Reorder tracks</source>
        <translation>트랙 순서 변경</translation>
    </message>
    <message>
        <source>Drag a heading</source>
        <translation>트랙 제목 드래그</translation>
    </message>
    <message>
        <source>Keys and Mouse</source>
        <translation>키보드 및 마우스</translation>
    </message>
    <message>
        <source>Command Palette</source>
        <translation>명령 팔레트</translation>
    </message>
    <message>
        <source>About Loopscope</source>
        <translation>Loopscope 정보</translation>
    </message>
    <message>
        <source>Loopscope %1
A profiler and IR explorer for tensor programs.

Free software under the GNU General Public License, version 3 or later.</source>
        <translation>Loopscope %1
텐서 프로그램용 프로파일러 및 IR 탐색기입니다.

GNU 일반 공중 사용 허가서(GPL) 버전 3 또는 그 이후 버전에 따라 배포되는 자유 소프트웨어입니다.</translation>
    </message>
    <message>
        <source>Tra&amp;ck of Slice</source>
        <translation>슬라이스의 트랙(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Go to View…</source>
        <translation>뷰로 이동(&amp;G)…</translation>
    </message>
    <message>
        <source>Move between views</source>
        <translation>뷰 사이 이동</translation>
    </message>
    <message>
        <source>Tab, Shift+Tab</source>
        <translation>Tab, Shift+Tab</translation>
    </message>
    <message>
        <source>Sort a table by another column, or reverse it</source>
        <translation>표를 다른 열로 정렬하거나 순서 뒤집기</translation>
    </message>
    <message>
        <source>Alt+Left, Alt+Right, Alt+Up</source>
        <translation>Alt+왼쪽, Alt+오른쪽, Alt+위쪽</translation>
    </message>
    <message>
        <source>Recor&amp;d a Program…</source>
        <translation>프로그램 기록(&amp;D)…</translation>
    </message>
    <message>
        <source>Time on the loops of any command</source>
        <translation>임의 명령의 루프별 시간</translation>
    </message>
    <message>
        <source>Record &amp;Again</source>
        <translation>다시 기록(&amp;A)</translation>
    </message>
    <message>
        <source>S&amp;top Recording</source>
        <translation>기록 중지(&amp;T)</translation>
    </message>
    <message>
        <source>Record a &amp;Program</source>
        <translation>프로그램 기록(&amp;P)</translation>
    </message>
    <message>
        <source>The loops of a small C program</source>
        <translation>작은 C 프로그램의 루프</translation>
    </message>
    <message>
        <source>&amp;Naive Matrix Multiplication</source>
        <translation>단순한 행렬 곱(&amp;N)</translation>
    </message>
    <message>
        <source>A kernel to tune</source>
        <translation>튜닝할 커널</translation>
    </message>
    <message>
        <source>S&amp;chedule</source>
        <translation>스케줄(&amp;C)</translation>
    </message>
    <message>
        <source>Try the First &amp;Advice</source>
        <translation>첫 번째 조언 시도(&amp;A)</translation>
    </message>
    <message>
        <source>Try &amp;Steps…</source>
        <translation>단계 시도(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Tune…</source>
        <translation>튜닝(&amp;T)…</translation>
    </message>
    <message>
        <source>Search for the fastest schedule of the selected kernel</source>
        <translation>선택한 커널의 가장 빠른 스케줄 찾기</translation>
    </message>
    <message>
        <source>Stop and Keep the &amp;Best</source>
        <translation>멈추고 최선 유지(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Undo Steps</source>
        <translation>단계 실행 취소(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Discard All Steps</source>
        <translation>모든 단계 버리기(&amp;D)</translation>
    </message>
    <message>
        <source>Apply to &amp;File</source>
        <translation>파일에 적용(&amp;F)</translation>
    </message>
    <message>
        <source>Sa&amp;ve Script As…</source>
        <translation>스크립트를 다른 이름으로 저장(&amp;V)…</translation>
    </message>
    <message>
        <source>E&amp;xport Steps to TVM…</source>
        <translation>단계를 TVM으로 내보내기(&amp;X)…</translation>
    </message>
    <message>
        <source>Save &amp;Kernel as Script…</source>
        <translation>커널을 스크립트로 저장(&amp;K)…</translation>
    </message>
    <message>
        <source>From naive loops to tuned ones</source>
        <translation>단순한 루프에서 튜닝한 루프까지</translation>
    </message>
    <message>
        <source>The Same, Run on a &amp;GPU</source>
        <translation>같은 네트워크의 GPU 실행(&amp;G)</translation>
    </message>
    <message>
        <source>A saved run from an H100</source>
        <translation>H100에서 저장한 실행</translation>
    </message>
    <message>
        <source>Sa&amp;ve Report…</source>
        <translation>보고서 저장(&amp;V)…</translation>
    </message>
    <message>
        <source>One HTML file that anyone can open</source>
        <translation>누구나 열 수 있는 HTML 파일 하나</translation>
    </message>
    <message>
        <source>Show P&amp;ython Frames</source>
        <translation>Python 프레임 표시(&amp;Y)</translation>
    </message>
    <message>
        <source>Colour &amp;Kernels by Class</source>
        <translation>커널을 분류별로 색칠(&amp;K)</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::MomentTabs</name>
    <message>
        <source>What is alive</source>
        <translation>살아 있는 메모리</translation>
    </message>
    <message>
        <source>By Owner</source>
        <translation>할당한 곳별</translation>
    </message>
    <message>
        <source>By Stack</source>
        <translation>스택별</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>블록</translation>
    </message>
    <message>
        <source>Segments at the Dump</source>
        <translation>덤프 시점의 세그먼트</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::MouseInput</name>
    <message>
        <source>%1, self %2</source>
        <translation>%1, 자체 %2</translation>
    </message>
    <message>
        <source>instant</source>
        <translation>순간 이벤트</translation>
    </message>
    <message>
        <source>never ends</source>
        <translation>종료되지 않음</translation>
    </message>
    <message>
        <source>%1, line %2</source>
        <translation>%1, %2번째 줄</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::OperatorCodeView</name>
    <message>
        <source>Operators</source>
        <translation>연산자</translation>
    </message>
    <message>
        <source>Record a program from the File menu.</source>
        <translation>파일 메뉴에서 프로그램을 기록하세요.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::OperatorRoofline</name>
    <message>
        <source>Roofline</source>
        <translation>루프라인</translation>
    </message>
    <message>
        <source>%1
%2 at %3 FLOPs a byte, for %4</source>
        <translation>%1
%2, 바이트당 %3 FLOPs, 총 %4</translation>
    </message>
    <message>
        <source>FLOPs for each byte</source>
        <translation>바이트당 FLOPs</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::OverviewStrip</name>
    <message>
        <source>Overview of the whole trace</source>
        <translation>트레이스 전체 개요</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::OverviewView</name>
    <message>
        <source>Overview</source>
        <translation>개요</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>분석 결과</translation>
    </message>
    <message>
        <source>Choose Steps…</source>
        <translation>스텝 지정…</translation>
    </message>
    <message>
        <source>Copy as Markdown</source>
        <translation>Markdown으로 복사</translation>
    </message>
    <message>
        <source>There is no timeline to divide. The summary has the totals.</source>
        <translation>분석할 타임라인이 없습니다. 합계는 요약에서 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>단계</translation>
    </message>
    <message numerus="yes">
        <source>%1: %Ln step(s), median %2</source>
        <translation>
            <numerusform>%1: 스텝 %Ln개, 중앙값 %2</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Panel</name>
    <message>
        <source>Views</source>
        <translation>보기</translation>
    </message>
    <message>
        <source>Views of this group</source>
        <translation>이 그룹의 보기</translation>
    </message>
    <message>
        <source>Move or hide this view</source>
        <translation>이 보기 이동 또는 숨기기</translation>
    </message>
    <message>
        <source>Close until the next selection</source>
        <translation>다음 선택까지 닫기</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::PassList</name>
    <message>
        <source>Passes</source>
        <translation>패스</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>패스</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>시간</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>줄 수</translation>
    </message>
    <message>
        <source>After a run, the passes of the selected kernel appear here.</source>
        <translation>실행하고 나면 선택한 커널의 패스가 여기에 표시됩니다.</translation>
    </message>
    <message>
        <source>+%1 −%2</source>
        <translation>+%1 −%2</translation>
    </message>
    <message>
        <source>no change</source>
        <translation>변경 없음</translation>
    </message>
    <message numerus="yes">
        <source>%n unchanged pass(es)</source>
        <translation>
            <numerusform>변화 없는 패스 %n개</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Nested build of %n pass(es)</source>
        <translation>
            <numerusform>패스 %n개의 중첩 빌드</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Picker</name>
    <message>
        <source>Nothing has these words in it.</source>
        <translation>이 단어가 포함된 항목이 없습니다.</translation>
    </message>
    <message>
        <source>Type to filter, and press Enter</source>
        <translation>입력하여 필터링한 뒤 Enter 키를 누르십시오</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::PreviewPage</name>
    <message>
        <source>These are the first slices in the file. Whole tracks, such as a GPU&apos;s, may come later. You can pan and zoom while the rest is read, and the analyses follow then.</source>
        <translation>파일의 첫 슬라이스들입니다. GPU 트랙처럼 트랙 전체가 나중에 나올 수도 있습니다. 나머지를 읽는 동안 이동하고 확대할 수 있으며, 분석은 그 뒤에 표시됩니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ProblemsView</name>
    <message>
        <source>Problems</source>
        <translation>문제</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>종류</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>줄</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>메시지</translation>
    </message>
    <message>
        <source>Nothing is wrong.</source>
        <translation>문제가 없습니다.</translation>
    </message>
    <message>
        <source>Blocks a run</source>
        <translation>실행 불가</translation>
    </message>
    <message>
        <source>Wrong result</source>
        <translation>잘못된 결과</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>참고</translation>
    </message>
    <message>
        <source>Not for a GPU</source>
        <translation>GPU 미지원</translation>
    </message>
    <message>
        <source>%1 × %L2</source>
        <translation>%1 × %L2</translation>
    </message>
    <message>
        <source>Advice: %1</source>
        <translation>조언: %1</translation>
    </message>
    <message>
        <source>Remedy</source>
        <translation>해결 방법</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ProfileView</name>
    <message>
        <source>Profile</source>
        <translation>프로파일</translation>
    </message>
    <message>
        <source>With a model open, File &gt; Lay a Profile over the Model shows ONNX Runtime&apos;s times on its nodes.</source>
        <translation>모델을 연 상태에서 [파일 &gt; 모델에 프로파일 겹쳐 보기]를 선택하면 ONNX Runtime이 측정한 시간이 노드에 표시됩니다.</translation>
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
        <translation>실행</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>예제</translation>
    </message>
    <message>
        <source>The query</source>
        <translation>쿼리</translation>
    </message>
    <message>
        <source>Write a SELECT over slice, step, gap, collective, flow, counter or metadata, and press Ctrl+Enter.</source>
        <translation>slice, step, gap, collective, flow, counter 또는 metadata에 대한 SELECT를 쓰고 Ctrl+Enter를 누르세요.</translation>
    </message>
    <message>
        <source>The rows of the result</source>
        <translation>결과의 행</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>중지</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>작업 중…</translation>
    </message>
    <message>
        <source>Choose an example, or write a query.</source>
        <translation>예제를 고르거나 쿼리를 쓰세요.</translation>
    </message>
    <message>
        <source>No rows.</source>
        <translation>행이 없습니다.</translation>
    </message>
    <message numerus="yes">
        <source>The first %Ln row(s)</source>
        <translation>
            <numerusform>처음 %Ln개 행</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s)</source>
        <translation>
            <numerusform>%Ln개 행</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 in %2. Choose a row to go to its slice.</source>
        <translation>%1, %2 소요. 행을 고르면 해당 슬라이스로 이동합니다.</translation>
    </message>
    <message>
        <source>%1 in %2. With a column id or slice_id, a row leads to its slice.</source>
        <translation>%1, %2 소요. id 또는 slice_id 열이 있으면 행에서 슬라이스로 이동할 수 있습니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RankHeatMap</name>
    <message>
        <source>Ranks by steps</source>
        <translation>랭크별 스텝</translation>
    </message>
    <message>
        <source>%1, %2: %3
It kept others waiting, less its own waits: %4</source>
        <translation>%1, %2: %3
다른 랭크를 기다리게 한 시간에서 자신의 대기를 뺀 값: %4</translation>
    </message>
    <message>
        <source>%1, %2: %3
Against the median rank: %4</source>
        <translation>%1, %2: %3
중앙값 랭크 대비: %4</translation>
    </message>
    <message>
        <source>Time it kept others waiting, less its own waits</source>
        <translation>다른 랭크를 기다리게 한 시간에서 자신의 대기를 뺀 값</translation>
    </message>
    <message>
        <source>The time of each step</source>
        <translation>각 스텝의 시간</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RanksView</name>
    <message>
        <source>Ranks</source>
        <translation>랭크</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RecordController</name>
    <message>
        <source>The command ended with %1. %2</source>
        <translation>명령이 %1(으)로 끝났습니다. %2</translation>
    </message>
    <message>
        <source>process %1</source>
        <translation>프로세스 %1</translation>
    </message>
    <message>
        <source>recording %1. Stop Recording ends it and keeps the samples.</source>
        <translation>%1 기록 중. 기록 중지는 기록을 끝내고 샘플을 보존합니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RecordDialog</name>
    <message>
        <source>Record a Program</source>
        <translation>프로그램 기록</translation>
    </message>
    <message>
        <source>python3 train.py --steps 20</source>
        <translation>python3 train.py --steps 20</translation>
    </message>
    <message>
        <source>No shell reads this. Put an argument with spaces in double quotes.</source>
        <translation>셸을 거치지 않습니다. 공백이 있는 인수는 큰따옴표로 묶으세요.</translation>
    </message>
    <message>
        <source>Optional: where PyTorch or ONNX Runtime writes its trace</source>
        <translation>선택: PyTorch 또는 ONNX Runtime이 트레이스를 쓰는 위치</translation>
    </message>
    <message>
        <source>Optional: the id of a running process to sample instead</source>
        <translation>선택: 대신 샘플링할 실행 중인 프로세스의 ID</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>기록</translation>
    </message>
    <message>
        <source>&amp;Command</source>
        <translation>명령(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Folder</source>
        <translation>폴더(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Trace</source>
        <translation>트레이스(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Process</source>
        <translation>프로세스(&amp;P)</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ReplayView</name>
    <message>
        <source>Builder event</source>
        <translation>빌더 이벤트</translation>
    </message>
    <message>
        <source>Open frames</source>
        <translation>열린 프레임</translation>
    </message>
    <message>
        <source>The IR so far</source>
        <translation>현재까지의 IR</translation>
    </message>
    <message>
        <source>Step through how a program&apos;s IR was built.</source>
        <translation>프로그램의 IR이 만들어진 과정을 한 단계씩 살펴봅니다.</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>재생</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>이전</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>다음</translation>
    </message>
    <message>
        <source>%1 of %2: enters %3</source>
        <translation>%1/%2: %3 진입</translation>
    </message>
    <message>
        <source>%1 of %2: exits %3</source>
        <translation>%1/%2: %3 종료</translation>
    </message>
    <message>
        <source>%1 of %2: runs a callback of %3</source>
        <translation>%1/%2: %3의 콜백 실행</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RooflineView</name>
    <message>
        <source>Roofline</source>
        <translation>루프라인</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>memory, %1</source>
        <translation>메모리, %1</translation>
    </message>
    <message>
        <source>L2 cache, %1</source>
        <translation>L2 캐시, %1</translation>
    </message>
    <message>
        <source>float32 peak, %1</source>
        <translation>float32 피크, %1</translation>
    </message>
    <message>
        <source>%1
%2 at %3 FLOPs a byte, estimated</source>
        <translation>%1
바이트당 %3 FLOPs에서 %2(추정)</translation>
    </message>
    <message>
        <source>After a run, each kernel that does a known amount of floating-point work appears here.</source>
        <translation>실행하고 나면 부동 소수점 연산량을 알 수 있는 커널이 여기에 표시됩니다.</translation>
    </message>
    <message>
        <source>No roofs: the machine was too busy to measure them.</source>
        <translation>루프라인 상한 없음: 머신이 너무 바빠 측정하지 못했습니다.</translation>
    </message>
    <message>
        <source>Estimated FLOPs for each byte brought into the L1 cache</source>
        <translation>L1 캐시로 가져온 바이트당 추정 FLOPs</translation>
    </message>
    <message>
        <source>%1
%2 at %3 FLOPs for each byte of its arguments; its traffic is not known</source>
        <translation>%1
%2, 인수의 바이트당 %3 FLOPs. 트래픽은 알 수 없음</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RunController</name>
    <message>
        <source>opening %1</source>
        <translation>%1 여는 중</translation>
    </message>
    <message>
        <source>collecting the results</source>
        <translation>결과 수집 중</translation>
    </message>
    <message>
        <source>the script has no file of its own, so save it under a name</source>
        <translation>스크립트에 자체 파일이 없으니 이름을 정해 저장하십시오</translation>
    </message>
    <message>
        <source>the file has changed since the first step was tried, so it is left as it is. Save the script under another name, or discard the steps</source>
        <translation>첫 단계를 시도한 뒤 파일이 바뀌어 그대로 두었습니다. 스크립트를 다른 이름으로 저장하거나 단계를 버리십시오</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::RunDialog</name>
    <message>
        <source>Run Settings</source>
        <translation>실행 설정</translation>
    </message>
    <message>
        <source>One for each processor</source>
        <translation>프로세서당 하나</translation>
    </message>
    <message>
        <source>Until there are enough samples</source>
        <translation>샘플이 충분할 때까지</translation>
    </message>
    <message>
        <source>%1 s without progress</source>
        <translation>%1초 동안 진행이 없을 때</translation>
    </message>
    <message>
        <source> s</source>
        <translation> 초</translation>
    </message>
    <message>
        <source>&amp;Function:</source>
        <translation>함수(&amp;F):</translation>
    </message>
    <message>
        <source>&amp;Backend:</source>
        <translation>백엔드(&amp;B):</translation>
    </message>
    <message>
        <source>&amp;Threads:</source>
        <translation>스레드(&amp;T):</translation>
    </message>
    <message>
        <source>Re&amp;peats:</source>
        <translation>반복 횟수(&amp;P):</translation>
    </message>
    <message>
        <source>&amp;Seed:</source>
        <translation>시드(&amp;S):</translation>
    </message>
    <message>
        <source>Time &amp;limit:</source>
        <translation>제한 시간(&amp;L):</translation>
    </message>
    <message>
        <source>Sizes and inputs</source>
        <translation>크기 및 입력</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>실행(&amp;R)</translation>
    </message>
    <message>
        <source>One backend; several in order of preference; or auto, for the fastest at each operator</source>
        <translation>백엔드 하나, 우선순위대로 나열한 여러 개, 또는 연산자마다 가장 빠른 것을 고르는 auto</translation>
    </message>
    <message>
        <source>%1 will be skipped: %2</source>
        <translation>%1 백엔드는 건너뜁니다: %2</translation>
    </message>
    <message>
        <source>Made up</source>
        <translation>임의 생성</translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation>파일 선택</translation>
    </message>
    <message>
        <source>Choose an Input</source>
        <translation>입력 선택</translation>
    </message>
    <message>
        <source>Tensors (*.npy *.pb);;All files (*)</source>
        <translation>텐서 (*.npy *.pb);;모든 파일 (*)</translation>
    </message>
    <message>
        <source>A whole number</source>
        <translation>정수</translation>
    </message>
    <message>
        <source>Size %1</source>
        <translation>크기 %1</translation>
    </message>
    <message>
        <source>Check the results against the reference backend</source>
        <translation>결과를 reference 백엔드와 대조</translation>
    </message>
    <message>
        <source>Wait for the backend after each call</source>
        <translation>호출할 때마다 백엔드 완료 대기</translation>
    </message>
    <message>
        <source>Replay the launches on a GPU as a graph</source>
        <translation>GPU 런치를 그래프로 리플레이</translation>
    </message>
    <message>
        <source>Empty the caches before each run</source>
        <translation>실행할 때마다 먼저 캐시 비우기</translation>
    </message>
    <message>
        <source>Keep each thread on one processor</source>
        <translation>각 스레드를 한 프로세서에 고정</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ScheduleController</name>
    <message>
        <source>The file has changed. Run it again before you try steps.</source>
        <translation>파일이 바뀌었습니다. 다시 실행한 뒤 단계를 시도하십시오.</translation>
    </message>
    <message>
        <source>checking the steps</source>
        <translation>단계 확인 중</translation>
    </message>
    <message>
        <source>saving %1</source>
        <translation>%1 저장 중</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ScheduleView</name>
    <message>
        <source>Stop and Keep the Best</source>
        <translation>멈추고 최선 유지</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>실행 취소</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>버리기</translation>
    </message>
    <message>
        <source>Export to TVM…</source>
        <translation>TVM으로 내보내기…</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>단계</translation>
    </message>
    <message>
        <source>Note: %1.</source>
        <translation>참고: %1.</translation>
    </message>
    <message>
        <source>Searching. The best of %1 candidates takes %2, against %3.</source>
        <translation>탐색 중입니다. 후보 %1개 중 최선은 %2, 원본은 %3입니다.</translation>
    </message>
    <message>
        <source>Timing the original…</source>
        <translation>원본 측정 중…</translation>
    </message>
    <message>
        <source>Right-click a loop to try a step on it.</source>
        <translation>루프를 마우스 오른쪽 버튼으로 클릭해 단계를 시도하십시오.</translation>
    </message>
    <message>
        <source>The file is unchanged.</source>
        <translation>파일은 그대로입니다.</translation>
    </message>
    <message>
        <source>The machine was too busy to compare the times.</source>
        <translation>머신이 너무 바빠 시간을 비교할 수 없습니다.</translation>
    </message>
    <message>
        <source>A run takes %1 with these steps, and took %2 without.</source>
        <translation>이 단계를 적용하면 한 번 실행에 %1, 적용 전에는 %2입니다.</translation>
    </message>
    <message>
        <source>A run takes %1 with these steps.</source>
        <translation>이 단계를 적용하면 한 번 실행에 %1입니다.</translation>
    </message>
    <message>
        <source>Apply to File</source>
        <translation>파일에 적용</translation>
    </message>
    <message>
        <source>Save As…</source>
        <translation>다른 이름으로 저장…</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ScriptDiff</name>
    <message>
        <source>Changes to the script</source>
        <translation>스크립트의 변경 사항</translation>
    </message>
    <message>
        <source>The changes to the script appear here.</source>
        <translation>스크립트의 변경 사항이 여기에 표시됩니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SearchBar</name>
    <message>
        <source>Filter tracks</source>
        <translation>트랙 필터</translation>
    </message>
    <message>
        <source>Search slices (/), or arg:text</source>
        <translation>슬라이스 검색(/) 또는 arg:텍스트</translation>
    </message>
    <message>
        <source>Previous match (Shift+Enter)</source>
        <translation>이전 검색 결과(Shift+Enter)</translation>
    </message>
    <message>
        <source>Next match (Enter)</source>
        <translation>다음 검색 결과(Enter)</translation>
    </message>
    <message>
        <source>%L1 of %L2</source>
        <translation>%L1/%L2</translation>
    </message>
    <message numerus="yes">
        <source>%Ln match(es)</source>
        <translation>
            <numerusform>%Ln개 일치</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SearchPlot</name>
    <message>
        <source>The best time so far</source>
        <translation>지금까지의 최선 시간</translation>
    </message>
    <message>
        <source>Candidate %1 took %2. The best was then %3.</source>
        <translation>후보 %1의 시간은 %2입니다. 그때의 최선은 %3입니다.</translation>
    </message>
    <message>
        <source>time spent searching</source>
        <translation>탐색에 쓴 시간</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SelectionModel</name>
    <message>
        <source>the trace has no steps; the overview says how to mark them</source>
        <translation>트레이스에 스텝이 없습니다. 표시 방법은 개요에 있습니다</translation>
    </message>
    <message>
        <source>no GPU has a gap here</source>
        <translation>여기에는 GPU 갭이 없습니다</translation>
    </message>
    <message>
        <source>there is no step to find a path in</source>
        <translation>경로를 찾을 스텝이 없습니다</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SourcePanel</name>
    <message>
        <source>Source file</source>
        <translation>소스 파일</translation>
    </message>
    <message>
        <source>Choose a source file</source>
        <translation>소스 파일 선택</translation>
    </message>
    <message>
        <source>%1 (newer than its binary)  in %2</source>
        <translation>%1(바이너리보다 최신)  위치 %2</translation>
    </message>
    <message>
        <source>%1  in %2</source>
        <translation>%1  위치 %2</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SourceView</name>
    <message>
        <source>Source</source>
        <translation>소스</translation>
    </message>
    <message>
        <source>Drop a trace, a folder of traces or a TVMScript file here,
or choose a program from File &gt; Examples.</source>
        <translation>트레이스, 트레이스 폴더 또는 TVMScript 파일을 여기에 끌어다 놓거나
[파일 &gt; 예제]에서 프로그램을 선택하십시오.</translation>
    </message>
    <message>
        <source>The recording does not hold
%1</source>
        <translation>기록에 없는 파일:
%1</translation>
    </message>
    <message>
        <source>This code has no line information.
Compile it with -g to see its source.</source>
        <translation>이 코드에는 줄 정보가 없습니다.
소스를 보려면 -g로 컴파일하세요.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::StackChangesView</name>
    <message>
        <source>Stack Changes</source>
        <translation>스택 변화</translation>
    </message>
    <message>
        <source>Compare two memory snapshots, or two files of sampled stacks.</source>
        <translation>메모리 스냅숏 두 개 또는 샘플링한 스택 파일 두 개를 비교하세요.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::StartPage</name>
    <message>
        <source>Start page</source>
        <translation>시작 페이지</translation>
    </message>
    <message>
        <source>Your files</source>
        <translation>내 파일</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>예제</translation>
    </message>
    <message>
        <source>Tours</source>
        <translation>둘러보기</translation>
    </message>
    <message>
        <source>Where does the time go, on which loop, and did your change help? Open a trace, a TVMScript file or an ONNX model, or drop one here.</source>
        <translation>시간은 어디에, 어느 루프에 쓰일까요? 수정은 효과가 있었을까요? 트레이스, TVMScript 파일 또는 ONNX 모델을 열거나 여기에 끌어다 놓으십시오.</translation>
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
        <translation>스텝 시간</translation>
    </message>
    <message>
        <source>median</source>
        <translation>중앙값</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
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
        <translation>Python 프레임</translation>
    </message>
    <message>
        <source>Show Python frames (Y)</source>
        <translation>Python 프레임 표시 (Y)</translation>
    </message>
    <message>
        <source>Kernel classes</source>
        <translation>커널 분류</translation>
    </message>
    <message>
        <source>Colour each kernel by its class, such as GEMM or attention (K)</source>
        <translation>GEMM, 어텐션 같은 분류에 따라 각 커널을 색칠 (K)</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SummaryModel</name>
    <message>
        <source>The total, less the slices nested inside</source>
        <translation>합계에서 내부에 중첩된 슬라이스를 뺀 시간</translation>
    </message>
    <message>
        <source>The time of the GPU work that these, or any slices inside them, launched</source>
        <translation>이 슬라이스 또는 그 내부의 슬라이스가 런치한 GPU 작업의 시간</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>이름</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>횟수</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>합계</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>자체</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>평균</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>최소</translation>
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
        <translation>최대</translation>
    </message>
    <message>
        <source>Self share</source>
        <translation>자체 비율</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Input shape</source>
        <translation>입력 shape</translation>
    </message>
    <message>
        <source>device</source>
        <translation>디바이스</translation>
    </message>
    <message>
        <source>host</source>
        <translation>호스트</translation>
    </message>
    <message>
        <source>Side</source>
        <translation>위치</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SummaryPanel</name>
    <message>
        <source>What makes a row</source>
        <translation>행을 묶는 기준</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>이름별</translation>
    </message>
    <message>
        <source>By category</source>
        <translation>카테고리별</translation>
    </message>
    <message>
        <source>By name and input shape</source>
        <translation>이름 및 입력 shape별</translation>
    </message>
    <message>
        <source>Filter rows</source>
        <translation>행 필터</translation>
    </message>
    <message>
        <source>By name without numbering</source>
        <translation>이름별(일련번호 제외)</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SummaryView</name>
    <message>
        <source>Summary</source>
        <translation>요약</translation>
    </message>
    <message>
        <source>The total time of each name appears here, for a trace, a run or a selected range.</source>
        <translation>트레이스, 실행 또는 선택한 범위의 이름별 총 시간이 여기에 표시됩니다.</translation>
    </message>
    <message>
        <source>Select the &amp;Longest</source>
        <translation>가장 긴 슬라이스 선택(&amp;L)</translation>
    </message>
    <message>
        <source>Summary of Shown Tracks</source>
        <translation>표시된 트랙 요약</translation>
    </message>
    <message>
        <source>Summary of %1</source>
        <translation>%1 범위 요약</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::TableView</name>
    <message>
        <source>Table</source>
        <translation>표</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::TaskGroup</name>
    <message>
        <source>There is not enough memory.</source>
        <translation>메모리가 부족합니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::TensorView</name>
    <message>
        <source>Tensor</source>
        <translation>텐서</translation>
    </message>
    <message>
        <source>The axis of the rows</source>
        <translation>행으로 표시할 축</translation>
    </message>
    <message>
        <source>The axis of the columns</source>
        <translation>열로 표시할 축</translation>
    </message>
    <message>
        <source>%1, as written by the call</source>
        <translation>%1, 호출이 쓴 값</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>읽는 중…</translation>
    </message>
    <message>
        <source>From %1 to %2, mean %3</source>
        <translation>%1 ~ %2, 평균 %3</translation>
    </message>
    <message>
        <source>No finite value</source>
        <translation>유한한 값 없음</translation>
    </message>
    <message>
        <source>%1; %L2 not finite</source>
        <translation>%1; 유한하지 않은 값 %L2개</translation>
    </message>
    <message>
        <source>Select a constant, or after a run a call or a kernel, to see its tensors.</source>
        <translation>상수를 선택하거나, 실행 후에 호출 또는 커널을 선택하면 텐서를 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>The values were not kept: a saved run has none, and a new one keeps the first %L1.</source>
        <translation>값이 보관되지 않았습니다. 저장된 실행에는 값이 없고, 새 실행은 처음 %L1개만 보관합니다.</translation>
    </message>
    <message>
        <source>Rows: axis %1</source>
        <translation>행: 축 %1</translation>
    </message>
    <message>
        <source>Columns: axis %1</source>
        <translation>열: 축 %1</translation>
    </message>
    <message>
        <source>axis %1: </source>
        <translation>축 %1: </translation>
    </message>
    <message>
        <source>Index on axis %1</source>
        <translation>축 %1의 인덱스</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::TimelineCanvas</name>
    <message>
        <source>Timeline</source>
        <translation>타임라인</translation>
    </message>
    <message>
        <source>Open a trace, or drop one here. Or open a program and run it.</source>
        <translation>트레이스를 열거나 여기에 끌어다 놓으십시오. 또는 프로그램을 열어 실행하십시오.</translation>
    </message>
    <message>
        <source>There are no slices or counters to draw.</source>
        <translation>표시할 슬라이스나 카운터가 없습니다.</translation>
    </message>
    <message>
        <source>Press Run (F5) to compile the program and time each call.</source>
        <translation>실행(F5)을 눌러 프로그램을 컴파일하고 각 호출의 시간을 측정하십시오.</translation>
    </message>
    <message>
        <source>No track passes the filter.</source>
        <translation>필터와 일치하는 트랙이 없습니다.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::ToolBar</name>
    <message>
        <source>Toolbar</source>
        <translation>도구 모음</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>기록</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>중지</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>튜닝</translation>
    </message>
    <message>
        <source>Longest Gap</source>
        <translation>가장 긴 갭</translation>
    </message>
    <message>
        <source>Critical Path</source>
        <translation>크리티컬 패스</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Tour</name>
    <message>
        <source>The tour cannot go on: %1.</source>
        <translation>둘러보기를 계속할 수 없습니다: %1.</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1/%2</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::WhatIfView</name>
    <message>
        <source>every %1</source>
        <translation>모든 %1</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>가정 분석</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>추가</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>지우기</translation>
    </message>
    <message>
        <source>What sort of thing changes</source>
        <translation>바꿀 대상의 종류</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>커널</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>분류</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>모듈</translation>
    </message>
    <message>
        <source>Host function</source>
        <translation>호스트 함수</translation>
    </message>
    <message>
        <source>What changes</source>
        <translation>바꿀 대상</translation>
    </message>
    <message>
        <source>The factor of its time</source>
        <translation>시간에 곱할 배수</translation>
    </message>
    <message>
        <source>0.5 halves its time, and 0 removes it.</source>
        <translation>0.5는 시간을 절반으로 줄이고, 0은 없앱니다.</translation>
    </message>
    <message>
        <source>time × </source>
        <translation>시간 × </translation>
    </message>
    <message>
        <source>No launch overhead</source>
        <translation>런치 오버헤드 없음</translation>
    </message>
    <message>
        <source>Communication fully hidden</source>
        <translation>통신을 완전히 숨김</translation>
    </message>
    <message>
        <source>There is no timeline to replay.</source>
        <translation>리플레이할 타임라인이 없습니다.</translation>
    </message>
    <message>
        <source>Choose what to make faster, here or on the timeline, and press Add.</source>
        <translation>여기나 타임라인에서 빠르게 할 대상을 고르고 추가를 누르세요.</translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Workspace</name>
    <message>
        <source>Baseline: %1</source>
        <translation>베이스라인: %1</translation>
    </message>
    <message>
        <source>Predicted, not measured</source>
        <translation>측정이 아닌 예측</translation>
    </message>
    <message>
        <source>Move to a Window of Its Own</source>
        <translation>별도 창으로 이동</translation>
    </message>
    <message>
        <source>Hide This View</source>
        <translation>이 보기 숨기기</translation>
    </message>
    <message>
        <source>Reset Layout</source>
        <translation>레이아웃 초기화</translation>
    </message>
    <message>
        <source>More</source>
        <translation>더 보기</translation>
    </message>
    <message>
        <source>Move to the Panel of %1</source>
        <translation>%1 패널로 이동</translation>
    </message>
</context>
</TS>

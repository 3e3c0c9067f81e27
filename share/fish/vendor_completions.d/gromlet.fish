# Written by 'gromlet completion fish'.
complete -c gromlet -f

complete -c gromlet -n __fish_use_subcommand -a run -d 'Run a pipeline'
complete -c gromlet -n 'contains -- (commandline -opc)[2] run' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] run' -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] run' -l set -d 'Change a value of the pipeline' -r -f
complete -c gromlet -n 'contains -- (commandline -opc)[2] run' -l out -d 'The run folder (default: runs/PIPELINE)' -r -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] run' -l overwrite -d 'Replace earlier results in that folder'
complete -c gromlet -n 'contains -- (commandline -opc)[2] run' -l threads -d 'The most threads to use (default: all cores)' -r -f
complete -c gromlet -n 'contains -- (commandline -opc)[2] run' -l quiet -d 'Show no progress'
complete -c gromlet -n 'contains -- (commandline -opc)[2] run' -l resume -d 'Finish the run in that folder from its checkpoint'

complete -c gromlet -n __fish_use_subcommand -a learn -d 'Score and train a predictor of a field of the graphs'
complete -c gromlet -n 'contains -- (commandline -opc)[2] learn' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] learn' -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] learn' -l set -d 'Set a key of \'data\', such as limit' -r -f -a 'attributes= between= block_labels= blocks= chemistry= class= classes= coordinates= decimal= directed= edge_attributes= edge_labels= ends= graph= graphs= group= header= id= invalid= kind= labels= limit= loops= magnitudes= mass= name= neighbors= node= nodes= path= probability= radius= response= seed= separator= smiles= source= split= strongest= subjects= target= threshold= timeout= url= weight= within='
complete -c gromlet -n 'contains -- (commandline -opc)[2] learn' -l plugins -d 'Also load these plugins' -r -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] learn' -l predict -d 'The class or response to predict' -r -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] learn' -l out -d 'The run folder (default: runs/learn)' -r -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] learn' -l overwrite -d 'Replace earlier results in that folder'
complete -c gromlet -n 'contains -- (commandline -opc)[2] learn' -l threads -d 'The most threads to use (default: all cores)' -r -f
complete -c gromlet -n 'contains -- (commandline -opc)[2] learn' -l quiet -d 'Show no progress'
complete -c gromlet -n 'contains -- (commandline -opc)[2] learn' -l resume -d 'Finish the run in that folder from its checkpoint'

complete -c gromlet -n __fish_use_subcommand -a compare -d 'Print a table of methods by data sets, from finished runs'
complete -c gromlet -n 'contains -- (commandline -opc)[2] compare' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] compare' -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] compare' -l format -d 'text, csv, markdown or latex' -r -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] compare' -l task -d 'Whose scores to show (default: each run\'s first)' -r -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] compare' -l metric -d 'Which score (default: the task\'s first)' -r -F

complete -c gromlet -n __fish_use_subcommand -a check -d 'List every mistake in a pipeline; compute nothing'
complete -c gromlet -n 'contains -- (commandline -opc)[2] check' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] check' -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] check' -l set -d 'Change a value of the pipeline' -r -f
complete -c gromlet -n 'contains -- (commandline -opc)[2] check' -l data -d 'Also read the data, and list what it makes impossible'

complete -c gromlet -n __fish_use_subcommand -a inspect -d 'Show what is read from a data set'
complete -c gromlet -n 'contains -- (commandline -opc)[2] inspect' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] inspect' -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] inspect' -l set -d 'Set a key of \'data\', such as limit' -r -f -a 'attributes= between= block_labels= blocks= chemistry= class= classes= coordinates= decimal= directed= edge_attributes= edge_labels= ends= graph= graphs= group= header= id= invalid= kind= labels= limit= loops= magnitudes= mass= name= neighbors= node= nodes= path= probability= radius= response= seed= separator= smiles= source= split= strongest= subjects= target= threshold= timeout= url= weight= within='
complete -c gromlet -n 'contains -- (commandline -opc)[2] inspect' -l plugins -d 'Also load these plugins' -r -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] inspect' -l json -d 'Print JSON'
complete -c gromlet -n 'contains -- (commandline -opc)[2] inspect' -l no-copies -d 'Do not look for isomorphic copies'

complete -c gromlet -n __fish_use_subcommand -a convert -d 'Write a data set in another format'
complete -c gromlet -n 'contains -- (commandline -opc)[2] convert' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] convert' -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] convert' -l set -d 'Set a key of \'data\', such as limit' -r -f -a 'attributes= between= block_labels= blocks= chemistry= class= classes= coordinates= decimal= directed= edge_attributes= edge_labels= ends= graph= graphs= group= header= id= invalid= kind= labels= limit= loops= magnitudes= mass= name= neighbors= node= nodes= path= probability= radius= response= seed= separator= smiles= source= split= strongest= subjects= target= threshold= timeout= url= weight= within='
complete -c gromlet -n 'contains -- (commandline -opc)[2] convert' -l plugins -d 'Also load these plugins' -r -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] convert' -l to -d 'A writer, or {use: WRITER, KEY: VALUE}; \'gromlet plugins\' lists them' -r -f -a 'graphml node-link tu'
complete -c gromlet -n 'contains -- (commandline -opc)[2] convert' -l out -d 'The file or folder to write' -r -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] convert' -l overwrite -d 'Replace what is there'

complete -c gromlet -n __fish_use_subcommand -a apply -d 'Predict for new graphs, or embed them, with a saved model'
complete -c gromlet -n 'contains -- (commandline -opc)[2] apply' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] apply' -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] apply' -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] apply' -l set -d 'Set a key of \'data\', such as limit' -r -f -a 'attributes= between= block_labels= blocks= chemistry= class= classes= coordinates= decimal= directed= edge_attributes= edge_labels= ends= graph= graphs= group= header= id= invalid= kind= labels= limit= loops= magnitudes= mass= name= neighbors= node= nodes= path= probability= radius= response= seed= separator= smiles= source= split= strongest= subjects= target= threshold= timeout= url= weight= within='
complete -c gromlet -n 'contains -- (commandline -opc)[2] apply' -l plugins -d 'Also load these plugins' -r -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] apply' -l out -d 'The folder to write into' -r -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] apply' -l csv -d 'Also write CSV, with the graphs\' own ids'
complete -c gromlet -n 'contains -- (commandline -opc)[2] apply' -l libsvm -d 'Also write kernel rows in LIBSVM\'s format'
complete -c gromlet -n 'contains -- (commandline -opc)[2] apply' -l no-node-embeddings -d 'Leave out node_embeddings.npy'
complete -c gromlet -n 'contains -- (commandline -opc)[2] apply' -l overwrite -d 'Replace earlier results in that folder'
complete -c gromlet -n 'contains -- (commandline -opc)[2] apply' -l threads -d 'The most threads to use (default: all cores)' -r -f
complete -c gromlet -n 'contains -- (commandline -opc)[2] apply' -l quiet -d 'Show no progress'

complete -c gromlet -n __fish_use_subcommand -a plugins -d 'List the components that pipelines can use'
complete -c gromlet -n 'contains -- (commandline -opc)[2] plugins' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] plugins' -l json -d 'Print JSON'
complete -c gromlet -n 'contains -- (commandline -opc)[2] plugins' -l plugins -d 'Also load these plugins' -r -F

complete -c gromlet -n __fish_use_subcommand -a describe -d 'Show a component\'s parameters'
complete -c gromlet -n 'contains -- (commandline -opc)[2] describe' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] describe' -f -a 'align annealed attributes auto barycenter classify closed-form cluster cluster-nodes conditional-gradient couple degree distance-kernel dot edge-table entropic equality erdos-renyi feather fgsd fgw fit flg frame gaussian gdl gexf gin gml gradient-descent graph6 graphml gspan gwf ipot labels laplace ldp lg linear-fgw matrix max-abs-per-graph mlg mlg-exact mpi neighbors network-simplex node-link ogb online-frame pajek partial-fgw paths points predict-links product proximal-point pyramid-match random-walk rbf reconstruct redundancy regress sample sbm sdf semi-relaxed-fgw shortest-path sinkhorn smiles srgw ss-frame standardize student-t sum threads train tu unbalanced-fgw wl wl-labels wl-oa wwl'
complete -c gromlet -n 'contains -- (commandline -opc)[2] describe' -l plugins -d 'Also load these plugins' -r -F

complete -c gromlet -n __fish_use_subcommand -a new-plugin -d 'Write a folder with a working plugin to start from'
complete -c gromlet -n 'contains -- (commandline -opc)[2] new-plugin' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] new-plugin' -f -a 'atom-solver coupling-solver dictionary distance executor features generation-kernel graph-embedding graph-kernel node-kernel regularizer source task transport-solver writer'
complete -c gromlet -n 'contains -- (commandline -opc)[2] new-plugin' -f

complete -c gromlet -n __fish_use_subcommand -a reference -d 'Print every component\'s parameters as Markdown'
complete -c gromlet -n 'contains -- (commandline -opc)[2] reference' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] reference' -l plugins -d 'Also load these plugins' -r -F

complete -c gromlet -n __fish_use_subcommand -a schema -d 'Print a JSON Schema of pipelines, for editors'
complete -c gromlet -n 'contains -- (commandline -opc)[2] schema' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] schema' -l plugins -d 'Also load these plugins' -r -F

complete -c gromlet -n __fish_use_subcommand -a completion -d 'Print a shell\'s completion script'
complete -c gromlet -n 'contains -- (commandline -opc)[2] completion' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] completion' -f -a 'bash fish zsh'
complete -c gromlet -n 'contains -- (commandline -opc)[2] completion' -l plugins -d 'Also load these plugins' -r -F

complete -c gromlet -n __fish_use_subcommand -a verify-plugin -d 'Check that a plugin keeps its interfaces\' promises'
complete -c gromlet -n 'contains -- (commandline -opc)[2] verify-plugin' -l help -d 'Print this help message and exit'
complete -c gromlet -n 'contains -- (commandline -opc)[2] verify-plugin' -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] verify-plugin' -l only -d 'Check this component alone' -r -F
complete -c gromlet -n 'contains -- (commandline -opc)[2] verify-plugin' -l set -d 'Set a parameter, such as a source\'s path' -r -f
complete -c gromlet -n 'contains -- (commandline -opc)[2] verify-plugin' -l plugins -d 'Also load these plugins' -r -F

(* Sums a list. (* It is not tail-recursive. *) *)
let rec total = function
  | [] -> 0
  | first :: rest -> first + total rest

let () = Printf.printf "%d%c" (total [1; 20; 300]) '\n'
